"""Patch simcord's page where it differs confusingly from Discord. Its version is pinned, so its
private names are safe to use."""

from functools import cache
from typing import Any

from simcord.preview import _markdown
from simcord.preview._server import PreviewServer

# The page stays where it was when a reply arrives, so a command can seem to have done nothing.
_FOLLOW_REPLIES = """
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  let newest = null;
  new MutationObserver(() => {
    const last = messages.lastElementChild;
    if (!last?.dataset.messageId || last.dataset.messageId === newest) return;
    const isFirstDrawing = newest === null;
    newest = last.dataset.messageId;
    const place = isFirstDrawing ? sessionStorage.getItem(`place ${hash}`) : "end";
    if (place === null) return;
    const show = () => {
      if (!window.simcordPreview?.ready) return requestAnimationFrame(show);
      timeline.scrollTop = place === "end" ? timeline.scrollHeight : Number(place);
    };
    requestAnimationFrame(show);
  }).observe(messages, { childList: true });
  // A picture that loads late would push the newest buttons out of view.
  let isAtEnd = false;
  timeline.addEventListener("scroll", () => {
    isAtEnd = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight < 40;
    if (!window.simcordPreview?.ready) return;
    sessionStorage.setItem(`place ${hash}`, isAtEnd ? "end" : timeline.scrollTop);
  });
  new ResizeObserver(() => {
    if (isAtEnd) timeline.scrollTop = timeline.scrollHeight;
  }).observe(messages);
  ui.viewer.addEventListener("change", () => {
    sessionStorage.setItem(`seat ${hash}`, ui.viewer.value);
  }, { capture: true });
}
"""
# Discord shows a blank line in an embed, and the page drops it.
_PARAGRAPH_GAPS = ".embed-card .markdown-paragraph + .markdown-paragraph { margin-top: 1em; }"
# A reload opens a new page, which would start in the first seat.
_OPEN_PAGE = 'request("/api/pages", "POST", {}, null)'
_OPEN_PAGE_IN_SEAT = _OPEN_PAGE.replace(
    "{}", "{ viewer_id: sessionStorage.getItem(`seat ${hash}`) }"
)


@cache
def adjust() -> None:
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part].update(mentions=True, commands=True)  # names, not ids
    serve = PreviewServer._static

    async def serve_patched(self: PreviewServer, request: Any) -> Any:
        response = await serve(self, request)
        if request.path == "/app.js":
            response.text = response.text.replace(_OPEN_PAGE, _OPEN_PAGE_IN_SEAT) + _FOLLOW_REPLIES
        elif request.path.endswith(".css"):
            response.text += _PARAGRAPH_GAPS
        return response

    PreviewServer._static = serve_patched  # type: ignore[method-assign]
