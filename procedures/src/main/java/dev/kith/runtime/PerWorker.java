package dev.kith.runtime;

import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;

/** Scratch space, made once for each worker that asks for it. Results must not depend on whose scratch was used. */
public final class PerWorker<T> {
    private final AtomicReferenceArray<T> values;
    private final Supplier<T> factory;

    public PerWorker(Job job, Supplier<T> factory) {
        this.values = new AtomicReferenceArray<>(job.threads());
        this.factory = factory;
    }

    public T get(int worker) {
        T value = values.get(worker);
        if (value == null) {
            value = factory.get();
            values.set(worker, value);
        }
        return value;
    }
}
