package dev.kith.analysis.evaluation;

import dev.kith.runtime.Job;
import java.util.List;

/** What is known of some nodes or relationships, and how predictions of it are judged, giving an {@code R}. */
public abstract class Outcome<R> {
    Outcome() {}

    /** The items that have a value, in ascending order. */
    abstract int[] known();

    /** The same for these items alone, which become the examples 0, 1 and so on. */
    abstract Outcome<R> of(int[] items);

    abstract Targets targets();

    /** {@code scores} are by split, output and test example. */
    abstract R judge(List<Split> splits, float[][][] scores, Job job);
}
