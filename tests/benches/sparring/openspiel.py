"""OpenSpiel's outcome-sampling MCCFR on Leduc poker, for the number of hands that is given."""

import sys
import time

import pyspiel


def solve(hands: int, seed: int, merge_suits: bool) -> None:
    game = pyspiel.load_game("leduc_poker", {"suit_isomorphism": merge_suits})
    solver = pyspiel.OutcomeSamplingMCCFRSolver(game, seed=seed)
    start = time.perf_counter()
    # An iteration plays one hand for each player.
    for _ in range(hands // game.num_players()):
        solver.run_iteration()
    seconds = time.perf_counter() - start
    chips = pyspiel.exploitability(game, solver.average_policy())
    suits = "suits merged, as ours are" if merge_suits else "suits apart"
    print(f"OpenSpiel, {suits}, seed {seed}: {chips:.3f} chips, in {seconds:.2f}s")


for merge_suits in (False, True):
    for seed in range(101, 106):
        solve(int(sys.argv[1]), seed, merge_suits)
