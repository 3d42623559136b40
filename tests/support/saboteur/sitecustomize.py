"""On PYTHONPATH, this makes a real worker misbehave on a text that opens with an order.

CRASH kills its process, HANG never returns, and WAIT holds the case while the file `gate` is in
the home, noting the process's id in the file `waiting`.
"""

import os
import signal
import sys
import time
from pathlib import Path

if "dispositive.workers" in sys.orig_argv:
    from dispositive.models.analyzer import Analyzer

    analyze = Analyzer.analyze

    def sabotaged(self, decision):
        order = decision.text.split(maxsplit=1)[0]
        if order == "CRASH" and not Path("cured").exists():
            os.kill(os.getpid(), signal.SIGKILL)
        if order == "WAIT":
            Path("waiting").write_text(str(os.getpid()))
        while order == "HANG" or (order == "WAIT" and Path("gate").exists()):
            time.sleep(0.1)
        return analyze(self, decision)

    Analyzer.analyze = sabotaged
