package dev.kith.nn;

import dev.kith.linalg.Dense;
import dev.kith.runtime.Job;
import dev.kith.runtime.Seeds;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The parameters of a network, by name. Each is made when it is first asked for, so a network states its shapes once. */
public final class Weights {
    /** Where learned weights are kept, such as a model. It answers with what it holds, or else keeps {@code learned}. */
    public interface Store {
        float[][] matrix(String name, int rows, int columns, Supplier<float[][]> learned);
    }

    private final Map<String, Tensor> byName = new LinkedHashMap<>();
    private final Store source;
    private final boolean variable;
    private final long seed;
    private final Job job;

    /** Weights to be trained. */
    public Weights(long seed, Job job) {
        this((name, rows, columns, start) -> start.get(), true, seed, job);
    }

    private Weights(Store source, boolean variable, long seed, Job job) {
        this.source = source;
        this.variable = variable;
        this.seed = seed;
        this.job = job;
    }

    /** These weights as constants, each passing through {@code store} when it is asked for. */
    public Weights fixedIn(Store store) {
        Store learned = (name, rows, columns, start) -> store.matrix(
                name, rows, columns, () -> get(name, rows, columns, start).values());
        return new Weights(learned, false, seed, job);
    }

    /** These weights as constants. */
    public Weights fixed() {
        return fixedIn((name, rows, columns, learned) -> learned.get());
    }

    /** Starts uniformly at random, at the scale of Glorot and Bengio (2010). */
    public Tensor matrix(String name, int rows, int columns) {
        float bound = (float) Math.sqrt(6.0 / (rows + columns));
        return get(
                name, rows, columns, () -> Dense.uniform(rows, columns, bound, Seeds.mix(seed, name.hashCode()), job));
    }

    /** Starts as zeros. */
    public Tensor zeros(String name, int rows, int columns) {
        return get(name, rows, columns, () -> Dense.zeros(rows, columns, job));
    }

    /** One row, which starts as zeros. */
    public Tensor bias(String name, int columns) {
        return zeros(name, 1, columns);
    }

    /** Those that have been asked for, in that order. */
    public Collection<Tensor> all() {
        return byName.values();
    }

    private Tensor get(String name, int rows, int columns, Supplier<float[][]> start) {
        return byName.computeIfAbsent(name, absent -> new Tensor(source.matrix(name, rows, columns, start), variable));
    }
}
