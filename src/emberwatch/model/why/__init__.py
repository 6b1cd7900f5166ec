"""Every reason that an event can give, by topic. Use them as `why.Damage(7)`."""

from emberwatch.model.why.cues import *
from emberwatch.model.why.fight import *
from emberwatch.model.why.health import *
from emberwatch.model.why.history import *
from emberwatch.model.why.inventory import *
from emberwatch.model.why.notes import *
from emberwatch.model.why.players import *
from emberwatch.model.why.preparation import *
from emberwatch.model.why.rests import *
from emberwatch.model.why.roster import *
from emberwatch.model.why.time import *
from emberwatch.model.why.vitality import *
