"""A finished picture, which shows itself in a notebook."""

import base64
import html
import io
from functools import cached_property
from typing import Any, NamedTuple

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from perfect_play.drawing.theme import SCALE


class Label(NamedTuple):
    """A line of text, and the rectangle that it covers."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


class Picture:
    """A matplotlib figure, with a caption that states its facts and serves as its alt text."""

    def __init__(self, figure: Figure, caption: str, labels: tuple[Label, ...] = ()) -> None:
        self.figure, self.caption, self.labels = figure, caption, labels
        self.width, self.height = (round(side / SCALE) for side in figure.bbox.size)

    @cached_property
    def png(self) -> bytes:
        """The image. A palette makes it quicker to encode and a third of the size."""
        canvas: Any = FigureCanvasAgg(self.figure)
        canvas.draw()
        size = canvas.get_width_height(physical=True)
        image = Image.frombuffer("RGBA", size, canvas.buffer_rgba(), "raw", "RGBA", 0, 1)
        image = image.convert("RGB")
        sample = image.resize((size[0] // 3, size[1] // 3), Image.Resampling.NEAREST)
        colours = sample.quantize(256, Image.Quantize.FASTOCTREE)
        indexed = image.quantize(palette=colours, dither=Image.Dither.NONE)
        palette = indexed.getpalette() or []
        for start in range(0, len(palette), 3):  # averaging leaves the white a little grey
            if min(palette[start : start + 3]) >= 247:
                palette[start : start + 3] = 255, 255, 255
        indexed.putpalette(palette)
        file = io.BytesIO()
        indexed.save(file, "PNG", compress_level=2)
        return file.getvalue()

    def html(self) -> str:
        """The image as a self-contained tag."""
        return (
            f'<img src="data:image/png;base64,{base64.b64encode(self.png).decode()}" '
            f'alt="{html.escape(self.caption)}" width="{self.width}" height="{self.height}" '
            f'style="width:100%;max-width:{self.width}px;height:auto;display:block">'
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png).decode(), "text/plain": self.caption}
        return data, {"image/png": {"width": self.width, "alt": self.caption}}

    def __repr__(self) -> str:
        return self.caption
