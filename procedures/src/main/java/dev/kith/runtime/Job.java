package dev.kith.runtime;

import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One call's share of the machine: parallel loops that notice cancellation, a seed, progress and warnings.
 *
 * <p>How a loop is cut into ranges depends on its arguments alone, never on the number of threads. Loops do not nest.
 * Only {@link #check}, {@link #progress} and the getters may be called from within one.
 */
public final class Job implements AutoCloseable {
    private static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** Works on the items from {@code from} up to but excluding {@code to}; {@code worker} picks its scratch. */
    public interface RangeTask {
        void run(int worker, int from, int to);
    }

    /** Gives the sum over the items of a range. */
    public interface RangeSum {
        double of(int worker, int from, int to);
    }

    /** Works on one part. */
    public interface PartTask {
        void run(int worker, int part);
    }

    /** Works on one item of one round. */
    public interface StageTask {
        void run(int worker, long round, int item);
    }

    private final Cores cores;
    private final int threads;
    private final long seed;
    private final Monitor monitor;
    private final Thread owner = Thread.currentThread();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private final Runnable stopIfAsked = this::stopIfAsked;

    private String phase = "";
    private int round;
    private int rounds = 1;
    private int percent;
    private long reportedAt;

    /** Waits for a core; the creating thread holds it, and runs the job, until {@link #close}. */
    public Job(Cores cores, int concurrency, long seed, Monitor monitor) {
        this.cores = cores;
        this.threads = Math.min(concurrency, cores.limit());
        this.seed = seed;
        this.monitor = monitor;
        cores.take(stopIfAsked);
    }

    /** The most threads that a loop uses; workers are numbered below it. */
    public int threads() {
        return threads;
    }

    public long seed() {
        return seed;
    }

    /** Runs {@code task} over ranges that cover 0..count. {@code workPerItem} is a rough count of steps. */
    public void forEach(int count, long workPerItem, RangeTask task) {
        long grain = grain(workPerItem);
        forEachPart(
                (int) ((count + grain - 1) / grain),
                (worker, part) -> task.run(worker, (int) (part * grain), (int) Math.min(count, (part + 1) * grain)));
    }

    /** As {@link #forEach}, and adds up what the ranges give in their order, so that no bit depends on the threads. */
    public double sum(int count, long workPerItem, RangeSum task) {
        long grain = grain(workPerItem);
        double[] sums = new double[(int) ((count + grain - 1) / grain)];
        forEach(count, workPerItem, (worker, from, to) -> sums[(int) (from / grain)] = task.of(worker, from, to));
        return Arrays.stream(sums).sum();
    }

    /** Runs {@code task} on each of 0..count alone, for items that are large pieces of work already. */
    public void forEachPart(int count, PartTask task) {
        new Loop(this, count, piece -> 0, (worker, piece) -> task.run(worker, (int) piece)).run(cores, count);
    }

    /**
     * Repeats two stages {@code rounds} times, each stage starting when the one before has finished. It is far
     * cheaper than two loops a round, because the threads stay.
     */
    public void alternate(long rounds, int firstItems, StageTask first, int secondItems, StageTask second) {
        long perRound = (long) firstItems + secondItems;
        Stage firstStage = new Stage(this, firstItems, first);
        Stage secondStage = new Stage(this, secondItems, second);
        Loop.Piece stage = (worker, piece) ->
                (piece % perRound < firstItems ? firstStage : secondStage).runOne(worker, piece / perRound);
        LongUnaryOperator stageStart =
                piece -> piece - piece % perRound + (piece % perRound < firstItems ? 0 : firstItems);
        new Loop(this, rounds * perRound, stageStart, stage).run(cores, Math.max(firstItems, secondItems));
    }

    /** Runs something that may wait for other transactions, leaving the core to other jobs meanwhile. */
    public void withoutCore(Runnable waiting) {
        cores.leave();
        waiting.run();
        cores.take(stopIfAsked);
    }

    /** Throws if the job should stop. Loops call it between ranges; call it wherever one step can run long. */
    public void check() {
        stopIfAsked();
        cores.share(stopIfAsked);
    }

    /** A {@link #check} once in 1,024 steps, for a serial loop of short ones. */
    public void checkEvery(long step) {
        if ((step & 1023) == 0) {
            check();
        }
    }

    public void phase(String name) {
        phase(name, 0, 1);
    }

    /** Names what the job is doing, as round {@code round} (from 0) of at most {@code rounds}. */
    public void phase(String name, int round, int rounds) {
        check();
        boolean begins = round == 0;
        this.phase = name;
        this.round = round;
        this.rounds = rounds;
        if (begins) {
            percent = 0;
            reportedAt = System.nanoTime() - REPORT_NANOS;
        }
        progress(0, 1);
    }

    /** Tells how far the current round has come. Parallel loops do so themselves. */
    public void progress(long done, long total) {
        if (Thread.currentThread() != owner || System.nanoTime() - reportedAt < REPORT_NANOS) {
            return;
        }
        reportedAt = System.nanoTime();
        double share = (round + (double) done / Math.max(1, total)) / rounds;
        percent = Math.max(percent, (int) Math.min(100, 100 * share));
        monitor.report(phase, percent);
    }

    public void warn(String warning) {
        warnings.add(warning);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    @Override
    public void close() {
        cores.leave();
    }

    /** Keeps the first failure, and so stops the job's other threads. */
    void fail(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    void rethrowFailure() {
        Throwable cause = failure.get();
        if (cause instanceof RuntimeException exception) {
            throw exception;
        }
        if (cause instanceof Error error) {
            throw error;
        }
    }

    private void stopIfAsked() {
        rethrowFailure();
        monitor.checkCancelled();
    }

    private long grain(long workPerItem) {
        return Math.max(1, cores.workPerRange() / Math.max(1, workPerItem));
    }
}
