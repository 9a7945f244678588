package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import dev.kith.graph.Graph;
import dev.kith.method.Input;
import dev.kith.method.Size;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A method stops when asked, and holds no more than it reserved. Both are seen from its checks for cancellation. */
@Tag("slow")
class GoodGuestTest {
    private static final TestGraph GRAPH = Graphs.messy(10_000, 40_000, 1);
    private static final int LOOKS_AT_THE_HEAP = 5;

    /** What else this JVM may allocate meanwhile, such as newly loaded classes and other tests' databases. */
    private static final long NOISE = 2 * Bytes.MEBIBYTE;

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void stopsWhenCancelledAndStaysWithinItsEstimate(Subject subject) {
        Input input = Jobs.run(job -> subject.input(GRAPH, job));
        long allocatedBefore = allocatedBytes();
        long checks = run(subject, input, check -> {});
        long allocated = allocatedBytes() - allocatedBefore;
        assertThat(checks).isGreaterThan(LOOKS_AT_THE_HEAP);

        AtomicLong last = new AtomicLong();
        assertThatThrownBy(() -> run(subject, input, check -> {
                    last.set(check);
                    if (check >= checks / 3) {
                        throw new CancellationException();
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(last).hasValue(checks / 3);

        Graph graph = input.graph();
        int relationships = input.relationships().edges().size();
        int width = input.features().width();
        Size size = new Size(
                graph.nodeCount(), relationships, graph.isDirected(), graph.isWeighted(), width, 1, graph.isSimple());
        long allowed = subject.method().bytes(size, subject.cheap()) + NOISE;
        // A run holds no more than it allocates, which for many methods spares every collection.
        long peak = allocated < allowed ? allocated : peakBytes(subject, input, checks, allowed);
        assertThat(peak).isLessThan(allowed);
    }

    /** It looks only once the run has allocated enough to exceed what is allowed. */
    private static long peakBytes(Subject subject, Input input, long checks, long allowed) {
        long before = liveBytes();
        AtomicLong peak = new AtomicLong();
        AtomicLong safeUntil = new AtomicLong(allocatedBytes() + allowed);
        run(subject, input, check -> {
            if ((checks - check) % (checks / LOOKS_AT_THE_HEAP) == 0 && allocatedBytes() >= safeUntil.get()) {
                long held = liveBytes() - before;
                peak.accumulateAndGet(held, Math::max);
                safeUntil.set(allocatedBytes() + allowed - held);
            }
        });
        return peak.get();
    }

    /** On one thread. Gives the number of checks, and tells {@code atCheck} of each, counting from 1. */
    private static long run(Subject subject, Input input, LongConsumer atCheck) {
        AtomicLong checks = new AtomicLong();
        try (Job job = new Job(Jobs.CORES, 1, 42, Jobs.monitor(() -> atCheck.accept(checks.incrementAndGet())))) {
            subject.method().run(input, subject.cheap(), job);
        }
        return checks.get();
    }

    private static long liveBytes() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    private static long allocatedBytes() {
        return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
    }
}
