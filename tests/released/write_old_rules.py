"""Writes format-3/old-rules.sqlite: a night for each tournament rule that has changed since commit 3994390.

Run it with that commit on the path: `PYTHONPATH=CHECKOUT python -P tests/released/write_old_rules.py`.
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

LEDGER = Path(__file__).parent / "format-3" / "old-rules.sqlite"
_START = "seat Ann Bob Cy Dee; tournament 20 chips 5000 bounty 5; levels 50/100"
NIGHTS = {
    "away": "away Cy; deal holdem; f f; deal; rest fold; back Cy; deal; rest fold; deal; rest fold; chop icm",
    "late entry": "deal holdem; rest fold; seat Eve after Ann; enter Eve; deal; r500; rest fold; chop icm",
    "over first prize": "payouts 50/30/20; bust Dee by Ann; count Ann 19000 Bob 600 Cy 400; chop chips",
    "rebuy and even": "rebuy Bob 25; addon Cy; bust Dee by Cy Bob Ann; chop even",
    "void": "deal holdem; totals Ann 4000 Bob 4000; win Ann; deal; totals Bob 1000 Cy 1000; win Bob; "
    "deal; totals Bob 1000 Dee 1000; win Dee; void 2; bust Bob by Dee; chop icm",
    "fix": "count Ann 6000 Bob 6000 Cy 2000 Dee 6000; button Ann; deal holdem; allin; f f c; win Cy; "
    "button Cy; deal holdem; f f; fix 1 win Dee; f; deal; rest fold; bust Cy by Dee; chop icm",
}

if __name__ == "__main__":
    LEDGER.unlink(missing_ok=True)
    with TemporaryDirectory() as folder:
        for month, lines in enumerate(NIGHTS.values(), start=1):
            night = Path(folder, "night.txt")
            night.write_text(f"date 2026-0{month}-01; {_START}; {lines}; close".replace("; ", "\n"))
            subprocess.run([sys.executable, "-P", "-m", "referee", "play", night, "--db", LEDGER], check=True)
