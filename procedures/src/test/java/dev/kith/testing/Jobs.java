package dev.kith.testing;

import dev.kith.runtime.Cores;
import dev.kith.runtime.Job;
import dev.kith.runtime.Monitor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Jobs outside Neo4j, on as many threads as a test asks for, whatever the machine has. */
public final class Jobs {
    public static final Cores CORES = new Cores(8);

    private Jobs() {}

    public static <T> T run(Function<Job, T> work) {
        return run(2, 42, work);
    }

    public static <T> T run(int threads, long seed, Function<Job, T> work) {
        try (Job job = new Job(CORES, threads, seed, monitor(() -> {}))) {
            return work.apply(job);
        }
    }

    public static void perform(Consumer<Job> work) {
        try (Job job = new Job(CORES, 2, 42, monitor(() -> {}))) {
            work.accept(job);
        }
    }

    public static Monitor monitor(Runnable checkCancelled) {
        return new Monitor() {
            @Override
            public void checkCancelled() {
                checkCancelled.run();
            }

            @Override
            public void report(String phase, int percent) {}
        };
    }
}
