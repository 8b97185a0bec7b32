"""Discord's error replies."""

_ERRORS = {
    10003: (404, "Unknown Channel"),
    10008: (404, "Unknown Message"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30034: (400, "Maximum number of daily application command creates has been reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged"),
    40094: (400, "Too many follow-up messages"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50007: (403, "Cannot send messages to this user"),
    50013: (403, "Missing Permissions"),
    50024: (400, "Cannot execute action on this channel type"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    50278: (403, "Cannot send messages to this user due to having no mutual guilds"),
    160004: (400, "A thread has already been created for this message"),
    160005: (403, "Thread is locked"),
    160006: (400, "Maximum number of active threads reached"),
    200000: (400, "Message was blocked by automatic moderation"),
    240000: (400, "Message blocked by harmful links filter"),
}


class ApiError(Exception):
    """The status follows from the code unless it is given."""

    def __init__(self, code=0, *, status=None, headers=None, **extra):
        usual, message = _ERRORS.get(code, (500, "Request failed"))
        super().__init__(message)
        self.code = code
        self.status = status or usual
        self.headers = headers or {}
        self.body = {"code": code, "message": message, **extra}


class ViolationError(ApiError):
    """A request that no correct bot sends, whatever state Discord is in."""

    def __init__(self, problem, code=50035, status=None):
        super().__init__(code, status=status, message=problem)
        self.problem = problem


def require(condition, problem, code=50035):
    if not condition:
        raise ViolationError(problem, code)


def too_many_requests(retry_after, *, code=0, scope="user", headers=None):
    # discord.py takes a 429 with no Via header for a ban, and does not retry it.
    headers = {
        **(headers or {}),
        "Via": "1.1 stand-in",
        "Retry-After": str(int(retry_after) + 1),
        "X-RateLimit-Scope": scope,
    }
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    body = {"message": "You are being rate limited.", "retry_after": retry_after, "global": scope == "global"}
    return ApiError(code, status=429, headers=headers, **body)
