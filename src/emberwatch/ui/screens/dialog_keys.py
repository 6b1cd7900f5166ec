"""The keys that open a dialog, by their names."""

from collections.abc import Callable

from emberwatch.ui.dialogs import reading
from emberwatch.ui.dialogs.agenda import Agenda
from emberwatch.ui.dialogs.bestiary import Bestiary
from emberwatch.ui.dialogs.character_form import AddForm, EditForm, attacks_form
from emberwatch.ui.dialogs.dialog import Dialog
from emberwatch.ui.dialogs.encounters import Encounters
from emberwatch.ui.dialogs.help import Help
from emberwatch.ui.dialogs.lineup import Lineup
from emberwatch.ui.dialogs.log import Log
from emberwatch.ui.dialogs.plan import Planner
from emberwatch.ui.dialogs.recap import Recap
from emberwatch.ui.dialogs.rest import RestPreview
from emberwatch.ui.dialogs.setup_form import SetupForm
from emberwatch.ui.dialogs.turn_order import Reorder
from emberwatch.ui.state.session import Session

DIALOGS: dict[str, Callable[[Session], Dialog]] = {
    "details": reading.details,
    "log": Log,
    "recap": Recap,
    "help": Help,
    "add": AddForm,
    "edit": EditForm,
    "attacks": attacks_form,
    "rest": RestPreview,
    "plan": Planner,
    "fight": Lineup,
    "order": Reorder,
    "agenda": Agenda,
    "templates": Bestiary,
    "encounters": Encounters,
    "setup": SetupForm,
}
