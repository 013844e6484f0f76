from csp.constants import SELF, UNSAFE_INLINE
from csp.decorators import csp_update
from django.urls import path, re_path
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger

from campaign.site.api.problems import handle_problems, no_such_call
from campaign.site.api.views import router

api = NinjaAPI(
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
