package dev.kith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kith.testing.Jobs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The timeout only catches a hang. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class JobTest {
    @Property(seed = "1")
    void rangesCoverEachItemOnceAndAreTheSameOnAnyThreads(
            @ForAll @IntRange(max = 3000) int count,
            @ForAll @IntRange(max = 24) int workExponent,
            @ForAll @IntRange(min = 2, max = 8) int threads) {
        Function<Job, Set<List<Integer>>> ranges = job -> {
            Set<List<Integer>> seen = ConcurrentHashMap.newKeySet();
            AtomicIntegerArray visits = new AtomicIntegerArray(count);
            job.forEach(count, 1L << workExponent, (worker, from, to) -> {
                seen.add(List.of(from, to));
                IntStream.range(from, to).forEach(visits::incrementAndGet);
            });
            assertThat(IntStream.range(0, count).map(visits::get)).allMatch(times -> times == 1);
            return seen;
        };
        assertThat(Jobs.run(threads, 0, ranges)).isEqualTo(Jobs.run(1, 0, ranges));
    }

    @Test
    void aSumHasTheSameBitsOnAnyThreads() {
        Function<Job, Double> basel = job -> job.sum(
                100_000,
                1000,
                (worker, from, to) -> IntStream.range(from, to)
                        .mapToDouble(i -> Math.pow(i + 1, -2))
                        .sum());

        assertThat(Jobs.run(5, 0, basel))
                .isEqualTo(Jobs.run(1, 0, basel))
                .isBetween(Math.PI * Math.PI / 6 - 1.01e-5, Math.PI * Math.PI / 6 - 0.99e-5);
    }

    @Test
    void theLargestCountDoesNotOverflow() {
        AtomicInteger covered = new AtomicInteger();
        Jobs.perform(job -> job.forEach(Integer.MAX_VALUE, 1, (worker, from, to) -> covered.addAndGet(to - from)));
        assertThat(covered).hasValue(Integer.MAX_VALUE);
    }

    @Test
    void workersRunSideBySideEachWithItsOwnNumberAndScratch() {
        Phaser allThere = new Phaser(5);
        Set<Integer> workers = ConcurrentHashMap.newKeySet();
        Set<Object> scratches = ConcurrentHashMap.newKeySet();
        try (Job job = job(new Cores(5), 99, () -> {})) {
            PerWorker<Object> scratch = new PerWorker<>(job, Object::new);
            job.forEachPart(15, (worker, part) -> {
                workers.add(worker);
                scratches.add(scratch.get(worker));
                allThere.arriveAndAwaitAdvance();
            });
        }
        assertThat(workers).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
        assertThat(scratches).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void eachStageSeesAllOfTheStageBeforeAndNoneOfTheNext(int threads) {
        AtomicInteger first = new AtomicInteger();
        AtomicInteger second = new AtomicInteger();
        try (Job job = job(Jobs.CORES, threads, () -> {})) {
            job.alternate(
                    100,
                    5,
                    (worker, round, item) -> {
                        assertThat(second).hasValue(3 * (int) round);
                        first.incrementAndGet();
                    },
                    3,
                    (worker, round, item) -> {
                        assertThat(first).hasValue(5 * (int) (round + 1));
                        second.incrementAndGet();
                    });
        }
        assertThat(second).hasValue(300);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aFailureOfAnyWorkerReachesTheCallerAfterAllHaveStopped(int failingWorker) {
        Cores cores = new Cores(4);
        Error failure = new OutOfMemoryError("made by a test");
        Activity activity = new Activity();
        try (Job job = job(cores, 4, () -> {})) {
            assertThatThrownBy(() -> job.forEachPart(Integer.MAX_VALUE, (worker, part) -> {
                        activity.work();
                        if (worker == failingWorker) {
                            throw failure;
                        }
                    }))
                    .isSameAs(failure);
            assertThat(activity.now).hasValue(0);
        }
        assertAllCoresAreFree(cores);
    }

    @Test
    void aFailureReleasesThoseWhoWaitForItsStage() {
        KithException failure = new KithException("Made by a test.");
        try (Job job = job(Jobs.CORES, 4, () -> {})) {
            assertThatThrownBy(() -> job.alternate(
                            Integer.MAX_VALUE,
                            1,
                            (worker, round, item) -> {
                                if (round == 20) {
                                    throw failure;
                                }
                            },
                            4,
                            (worker, round, item) -> assertThat(round).isLessThan(20)))
                    .isSameAs(failure);
        }
    }

    @Test
    void cancellationStopsEachWorkerAfterItsCurrentPart() {
        Cores cores = new Cores(4);
        Activity activity = new Activity();
        try (Job job = job(cores, 4, () -> cancelIf(activity.begun.get() >= 50))) {
            assertThatThrownBy(() -> job.forEachPart(Integer.MAX_VALUE, (worker, part) -> activity.work()))
                    .isInstanceOf(Cancelled.class);
            assertThat(activity.now).hasValue(0);
            assertThat(activity.begun).hasValueBetween(50, 53);
        }
        assertAllCoresAreFree(cores);
    }

    @Test
    void jobsTogetherNeverComputeOnMoreThreadsThanTheLimit() {
        Cores cores = new Cores(3);
        Activity activity = new Activity();
        IntStream.range(0, 6)
                .mapToObj(i -> inNewThread(() -> {
                    try (Job job = job(cores, 3, () -> {})) {
                        job.forEachPart(200, (worker, part) -> activity.work());
                    }
                }))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(activity.begun).hasValue(1200);
        assertThat(activity.most).hasValueBetween(1, 3);
        assertAllCoresAreFree(cores);
    }

    @Test
    void jobsThatWaitForTheirHelpersDoNotStarveThem() {
        Cores cores = new Cores(2);
        AtomicInteger parts = new AtomicInteger();
        IntStream.range(0, 4)
                .mapToObj(i -> inNewThread(() -> {
                    try (Job job = job(cores, 2, () -> {})) {
                        for (int loop = 0; loop < 20; loop++) {
                            // Longer than a turn, so that a core changes hands between the parts.
                            job.forEachPart(3, (worker, part) -> {
                                LockSupport.parkNanos(11_000_000);
                                parts.incrementAndGet();
                            });
                        }
                    }
                }))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(parts).hasValue(240);
    }

    @Test
    void aSmallJobGetsATurnWhileAnEndlessOneRuns() {
        Cores cores = new Cores(1);
        AtomicBoolean smallOneRan = new AtomicBoolean();
        try (Job endless = job(cores, 1, () -> {})) {
            CompletableFuture<Void> small = inNewThread(() -> {
                try (Job job = job(cores, 1, () -> {})) {
                    job.forEachPart(1, (worker, part) -> smallOneRan.set(true));
                }
            });
            while (!smallOneRan.get()) {
                endless.check();
            }
            assertThat(small.join()).isNull();
        }
    }

    @Test
    void aJobThatWaitsForACoreCanBeCancelledAndOneThatWaitsForOthersLendsItsCore() {
        Cores cores = new Cores(1);
        try (Job holder = job(cores, 1, () -> {})) {
            assertThatThrownBy(() -> inNewThread(
                                    () -> job(cores, 1, () -> cancelIf(true)).close())
                            .get())
                    .hasRootCauseInstanceOf(Cancelled.class);
            holder.withoutCore(
                    () -> inNewThread(() -> assertAllCoresAreFree(cores)).join());
        }
    }

    @Test
    void eachPhaseIsReportedAndPercentagesNeverFallWithinOne() {
        List<Map.Entry<String, Integer>> reports = new ArrayList<>();
        Monitor monitor = new Monitor() {
            @Override
            public void checkCancelled() {}

            @Override
            public void report(String phase, int percent) {
                reports.add(Map.entry(phase, percent));
            }
        };
        Activity activity = new Activity();
        try (Job job = new Job(Jobs.CORES, 2, 0, monitor)) {
            for (int round = 0; round < 3; round++) {
                job.phase("first", round, 3);
                job.forEachPart(400, (worker, part) -> activity.work());
                job.forEachPart(400, (worker, part) -> activity.work());
            }
            job.phase("second");
        }
        assertThat(reports).startsWith(Map.entry("first", 0)).endsWith(Map.entry("second", 0));
        assertThat(reports.subList(0, reports.size() - 1))
                .extracting(Map.Entry::getValue)
                .isSorted()
                .allMatch(percent -> percent <= 100);
    }

    /** Counts the threads that are at work. */
    private static final class Activity {
        final AtomicInteger begun = new AtomicInteger();
        final AtomicInteger now = new AtomicInteger();
        final AtomicInteger most = new AtomicInteger();

        void work() {
            begun.incrementAndGet();
            most.accumulateAndGet(now.incrementAndGet(), Math::max);
            LockSupport.parkNanos(200_000);
            now.decrementAndGet();
        }
    }

    private static Job job(Cores cores, int concurrency, Runnable checkCancelled) {
        return new Job(cores, concurrency, 0, Jobs.monitor(checkCancelled));
    }

    private static void cancelIf(boolean asked) {
        if (asked) {
            throw new Cancelled();
        }
    }

    private static final class Cancelled extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static CompletableFuture<Void> inNewThread(Runnable work) {
        return CompletableFuture.runAsync(
                work, task -> Cores.daemons("test").newThread(task).start());
    }

    /** The loop ends only if every core takes part at once. */
    private static void assertAllCoresAreFree(Cores cores) {
        Phaser allThere = new Phaser(cores.limit());
        try (Job job = job(cores, cores.limit(), () -> {})) {
            job.forEachPart(cores.limit(), (worker, part) -> allThere.arriveAndAwaitAdvance());
        }
        assertThat(allThere.getPhase()).isEqualTo(1);
    }
}
