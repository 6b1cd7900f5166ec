"""The base of a dialog whose command moves the clock."""

from emberwatch.commands.language.call import Call
from emberwatch.ui.dialogs.base.dialog import Dialog
from emberwatch.ui.prompts.stopping import with_stop


class PassingTime(Dialog):
    def call(self) -> Call:
        raise NotImplementedError

    def action_accept(self) -> None:
        self.run(self._carry_out)

    async def _carry_out(self) -> None:
        self.session.do(await with_stop(self.session, self.ask, self.call()))
        self.session.marks = set()
        self.action_close()
