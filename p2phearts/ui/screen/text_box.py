"""One line of text being typed."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class TextBox:
    longest: int
    masked: bool = False
    text: str = field(default="", repr=False)
    caret: int = 0

    def insert(self, text: str) -> None:
        added = " ".join(text.splitlines())[: self.longest - len(self.text)]
        self.text = self.text[: self.caret] + added + self.text[self.caret :]
        self.caret += len(added)

    def clear(self) -> None:
        self.text, self.caret = "", 0

    def press(self, key: str) -> None:
        match key:
            case "left":
                self.caret = max(self.caret - 1, 0)
            case "right":
                self.caret = min(self.caret + 1, len(self.text))
            case "home":
                self.caret = 0
            case "end":
                self.caret = len(self.text)
            case "backspace" if self.caret:
                self.caret -= 1
                self.press("delete")
            case "delete":
                self.text = self.text[: self.caret] + self.text[self.caret + 1 :]
            case "ctrl-u":
                self.clear()
            case _ if len(key) == 1:
                self.insert(key)
