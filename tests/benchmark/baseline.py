"""The yardstick: a Textual app of one label that changes on a key."""

from textual.app import App
from textual.widgets import Label


class Baseline(App):
    presses = 0

    def compose(self):
        yield Label("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"key {self.presses}")


if __name__ == "__main__":
    Baseline().run()
