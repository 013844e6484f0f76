"""The API's error responses, all in one shape."""

from http import HTTPStatus
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from characters.files.fields import refusal_at
from maneuvers.printing.typesetter import Busy
from maneuvers.rules import limits
from maneuvers.rules.refusals import Refusal

_EMPTY = Refusal("not_json", "The body is empty. Send a JSON object, with its Content-Length.")
_TOO_LARGE = Refusal("too_large", f"A body can be {limits.FILE_BYTES // 10**6} MB at most.")
_NO_SUCH_CALL = Refusal("not_found", "There is no such call. Paths have no trailing slash.")


def refuse(status: HTTPStatus, *refusals: Refusal, retry_after: int = 0) -> HttpResponse:
    problems = [{"code": refusal.code, "message": refusal.message} for refusal in refusals]
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    return JsonResponse({"problems": problems}, status=status, headers=headers)


def is_api_call(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


@csrf_exempt
def no_such_call(request: HttpRequest) -> HttpResponse:
    return refuse(HTTPStatus.NOT_FOUND, _NO_SUCH_CALL)


class WrongMethods(MiddlewareMixin):
    """Put a 405 into the API's shape. Ninja gives it without asking its exception handlers."""

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != HTTPStatus.METHOD_NOT_ALLOWED or not is_api_call(request):
            return response
        wrong = Refusal("wrong_method", f"This call takes {response['Allow']}.")
        refused = refuse(HTTPStatus.METHOD_NOT_ALLOWED, wrong)
        refused["Allow"] = response["Allow"]
        return refused


def handle_problems(api: NinjaAPI) -> None:
    @api.exception_handler(Refusal)
    def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
        return refuse(HTTPStatus.UNPROCESSABLE_ENTITY, refusal)

    @api.exception_handler(Busy)
    def busy(request: HttpRequest, refusal: Busy) -> HttpResponse:
        return refuse(HTTPStatus.TOO_MANY_REQUESTS, refusal, retry_after=2)

    @api.exception_handler(ValidationError)
    def invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
        if not request.body:
            return refuse(HTTPStatus.BAD_REQUEST, _EMPTY)
        return refuse(
            HTTPStatus.UNPROCESSABLE_ENTITY, *map(_at_field, error.errors[: limits.MOST_PROBLEMS])
        )

    # Ninja raises this for a body that does not parse, and here for nothing else.
    @api.exception_handler(HttpError)
    def unparsed(request: HttpRequest, error: HttpError) -> HttpResponse:
        message = f"The body is not JSON: {error.__cause__}."
        return refuse(HTTPStatus.BAD_REQUEST, Refusal("not_json", message))

    @api.exception_handler(RequestDataTooBig)
    def too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
        return refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, _TOO_LARGE)


def _at_field(error: dict[str, Any]) -> Refusal:
    source, *path = error["loc"]
    if source == "body":
        del path[0]  # The view's name for the whole body.
    return refusal_at(path, error)
