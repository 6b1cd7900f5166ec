"""The declaration of one action of the main screen: its key, its help, when it applies and what it does."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

from emberwatch.commands.language.call import AnyCaller, Call
from emberwatch.commands.language.spec import Command
from emberwatch.commands.language.targets import require
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Sheet
from emberwatch.model.refusal import Refusal

# It is given an `Asking`. If it returns a call, at once or after its questions, that call is run.
KeyFlow = Callable[[Any], Call | Awaitable[object] | None]


@dataclass(frozen=True, eq=False)
class Key:
    """An action, declared by decorating its flow. `name` is what the settings file rebinds."""

    default: str  # empty for one that only the search and the menus offer
    name: str
    help: str
    caller: AnyCaller | None = None  # of the command beside which it is listed
    _: KW_ONLY
    footer: str = ""  # its label in the footer. `offered` says which keys have a place there.
    # Each of these two raises the Refusal that says why the key does not apply.
    tries: Callable[[Character], object] | None = None
    when: Callable[[Campaign], object] | None = None
    urgent: Callable[[Character], bool] | None = None  # for whom it is in a fight's short menu
    also: str = ""  # a referee's own words for it, with commas between, for the search and the help
    game: Sheet | None = None  # that it belongs to, if its command serves both
    shared: bool = False  # offered only at a table that shares its game
    with_notes: bool = False  # offered only at a table that has notes
    on_selection: bool | None = None  # whether it needs one; by default, if its command needs a WHO
    keeps_marks: bool = False
    fallback: "Key | None" = None  # acts instead, where nobody selected has this one's sheet
    flow: KeyFlow = lambda asking: None

    def __call__(self, flow: KeyFlow) -> "Key":
        return replace(self, flow=flow)

    @property
    def command(self) -> Command | None:
        return self.caller.command if self.caller else None

    @property
    def aliases(self) -> tuple[str, ...]:
        """Returns all that the search knows it by, apart from its help."""
        return self.name.replace("_", " "), *filter(None, self.also.split(", "))

    @property
    def has_targets(self) -> bool:
        if self.on_selection is not None:
            return self.on_selection
        return bool(self.command and any(it.targets and not it.optional for it in self.command.params))

    def for_targets(self, who: Sequence[Character]) -> "Key":
        """Returns this key, or its fallback."""
        sheet = self.command.game if self.command else None
        lacks_sheet = sheet and who and not any(each.has(sheet) for each in who)
        return self.fallback if self.fallback and lacks_sheet else self

    def is_played(self, campaign: Campaign) -> bool:
        """Returns whether it belongs to a game that this table plays."""
        return (self.game or (self.command and self.command.game)) in (None, *campaign.sheets_in_play)

    def applies(self, campaign: Campaign, who: Sequence[Character]) -> bool:
        try:
            self.check_applies(campaign, who)
        except Refusal:
            return False
        return True

    def check_applies(self, campaign: Campaign, who: Sequence[Character]) -> None:
        """Raises the reason why it can do nothing with these characters just now."""
        if self.when:
            self.when(campaign)
        self.check_targets(who)

    def check_targets(self, who: Sequence[Character]) -> None:
        if not self.has_targets:
            return
        if not who:
            raise Refusal("There is nobody here yet. Add a character first.")
        if self.command is None:
            return
        param = next(it for it in self.command.params if it.targets)
        for character in who:
            require(character, self.game or param.sheet, param.dead)
            if self.tries:
                self.tries(character)
