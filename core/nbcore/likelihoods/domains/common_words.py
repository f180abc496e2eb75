"""English words that nearly every text has, whatever it is about.

Denials (not, no, never, don't) are not among them, since they turn a sentence's sense. A model file
says only that it ignores this list, so a change here needs a new version of that format.
"""

_LISTED = """
a an the this that these those some any each every either both such other another same own
i me my mine myself we us our ours ourselves you your yours yourself yourselves
he him his himself she her hers herself it its itself they them their theirs themselves
who whom whose which what when where why how
am is are was were be been being have has had having do does did doing
will would shall should can could may might must
i'm i've i'll i'd we're we've we'll we'd you're you've you'll you'd he's he'll he'd
she's she'll she'd it's it'll they're they've they'll they'd that's there's here's
what's who's let's
and or but if then than so as because while although though whether until since
of to in on at by for with from into onto about over under up down out off
through during before after between among above below upon within
here there also just again once all
"""
COMMON_WORDS = frozenset(_LISTED.split())
