package dev.kith.method;

import dev.kith.runtime.Job;

/** An algorithm with a result of type {@code R}. It keeps no state, and gives the same bits on any number of threads. */
public interface Method<R> {
    Declaration declaration();

    /** Refuses values that are each in range but make no sense together. Runs before the graph is read. */
    default void validate(Config config) {}

    /** An upper bound on the heap that {@link #run} holds at once: with its result, without its input. */
    long bytes(Size size, Config config);

    R run(Input input, Config config, Job job);
}
