from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, re_path
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger
from ninja.operation import Operation

from campaign.site.api.problems import handle_problems, no_such_call
from campaign.site.api.views import router


class Api(NinjaAPI):
    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Generated clients name their methods by this, so it must not follow a module's path."""
        return f"campaign_api_views_{operation.view_func.__name__}"


api = Api(
    title="Tiltyard API",
    version="1",
    description="The rules, for chat bots and virtual tabletops. No account, and nothing stored.",
    urls_namespace="api",
    docs=Swagger({"validatorUrl": None}),  # Or the page would call on swagger.io.
    docs_decorator=csp_update({"style-src": [SELF, UNSAFE_INLINE]}),
    default_router=router,
)
handle_problems(api)

urlpatterns = [
    path("", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("", api.urls),
    re_path("", no_such_call),
]
