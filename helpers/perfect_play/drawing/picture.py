"""A finished picture, which shows itself in a notebook."""

import base64
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from perfect_play.drawing.scene import Scene
from perfect_play.drawing.svg import escaped, to_svg
from perfect_play.drawing.theme import DARKEN, SMALLEST

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# An image takes its scheme from the page. JupyterLab sets that, and VS Code only marks its theme.
_VS_CODE = (
    "<style>:is(.vscode-dark,[data-vscode-theme-kind=vscode-dark],"
    "[data-vscode-theme-kind=vscode-high-contrast]) .perfect-play-still{color-scheme:dark}"
    ".vscode-light .perfect-play-still{color-scheme:light}</style>"
)


class Picture:
    """A scene, with a caption that states its facts and serves as its alt text."""

    def __init__(self, scene: Scene, caption: str) -> None:
        self.scene, self.caption = scene, caption
        self.labels, self.targets = tuple(scene.labels), tuple(scene.targets)
        self.width, self.height = round(scene.width), round(scene.height)

    @cached_property
    def svg(self) -> str:
        """The text of an SVG file."""
        return to_svg(self.scene, self.caption, live=False)

    @cached_property
    def figure(self) -> "Figure":
        """A matplotlib figure."""
        from perfect_play.drawing.still import to_figure  # slow to import, and absent in a browser

        return to_figure(self.scene)

    @cached_property
    def png(self) -> bytes:
        """The bytes of a PNG file."""
        from perfect_play.drawing.still import to_png

        return to_png(self.figure)

    def html(self) -> str:
        """A self-contained tag, for a white page."""
        return self._tag(self.svg, "display:block")

    def notebook_html(self) -> str:
        """A tag that follows the notebook's theme, and scrolls where it would be too small to read.

        It is an image, since an untrusted notebook drops inline SVG and a PNG has no alt text.
        """
        theme = f"@media (prefers-color-scheme:dark){{svg>g{{filter:{DARKEN}}}}}"
        svg = to_svg(self.scene, self.caption, live=False, style=theme)
        return self._tag(svg, f"min-width:{round(self.width * SMALLEST)}px") + _VS_CODE

    def _tag(self, svg: str, style: str) -> str:
        return (
            f'<img class="perfect-play-still" alt="{escaped(self.caption)}" width="{self.width}" '
            f'height="{self.height}" style="max-width:100%;height:auto;{style}" '
            f'src="data:image/svg+xml;base64,{base64.b64encode(svg.encode()).decode()}">'
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"text/html": self.notebook_html(), "text/plain": self.caption}
        with suppress(ModuleNotFoundError):  # the browser-only site has no matplotlib
            data["image/png"] = base64.b64encode(self.png).decode()
        return data, {"image/png": {"width": self.width, "alt": self.caption}}

    def __repr__(self) -> str:
        return self.caption
