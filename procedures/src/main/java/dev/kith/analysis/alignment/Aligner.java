package dev.kith.analysis.alignment;

import dev.kith.linalg.Ranking;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.runtime.Job;

/** A way, with its configuration, to find the counterparts of one graph's nodes (sources) in another (targets). */
public interface Aligner {
    Parameter<Integer> TOP_K = Parameter.integer("topK", 1, 1000)
            .describedAs("The most candidates for each source; a target may then repeat. Without it, regal matches"
                    + " one to one and node2bits gives 10.");

    /** An upper bound on the heap that {@link #align} holds at once: with its result, without its input. */
    long bytes(Size a, Size b);

    /** A row for each node of {@code a}, with nodes of {@code b} and scores from 0 to 1. */
    Ranking align(Input a, Input b, Job job);
}
