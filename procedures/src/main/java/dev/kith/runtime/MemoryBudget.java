package dev.kith.runtime;

import java.util.List;
import java.util.function.LongFunction;

/** The heap that all calls and named graphs may use together. Thread-safe. */
public final class MemoryBudget {
    private final long limit;
    private long reserved;

    public MemoryBudget(long limit) {
        this.limit = limit;
    }

    public long limit() {
        return limit;
    }

    public synchronized long available() {
        return limit - reserved;
    }

    /** An empty reservation, to be resized. */
    public Reservation open() {
        return new Reservation();
    }

    /** One holder's part of the budget. Closing it twice is harmless. */
    public final class Reservation implements AutoCloseable {
        private long bytes;

        private LongFunction<List<String>> keysToLower = _ -> List.of();

        private Reservation() {}

        /** Sets what a refusal advises to lower: {@code keys} gives the configuration keys behind the bytes needed. */
        public void setKeysToLower(LongFunction<List<String>> keys) {
            synchronized (MemoryBudget.this) {
                keysToLower = keys;
            }
        }

        public long bytes() {
            synchronized (MemoryBudget.this) {
                return bytes;
            }
        }

        /** Grows or shrinks to {@code total} bytes, or refuses with the figures and stays as it is. */
        public void resize(long total) {
            synchronized (MemoryBudget.this) {
                long others = reserved - bytes;
                if (total > limit - others) {
                    throw refusal(total, others, keysToLower.apply(total));
                }
                reserved = others + total;
                bytes = total;
            }
        }

        public void grow(long count) {
            synchronized (MemoryBudget.this) {
                resize(bytes + count);
            }
        }

        /** Takes {@code count} bytes over from {@code source}, with no moment at which another call could. */
        public void takeOver(Reservation source, long count) {
            synchronized (MemoryBudget.this) {
                long before = source.bytes;
                source.resize(Math.max(0, before - count));
                try {
                    grow(count);
                } catch (KithException refused) {
                    source.resize(before);
                    throw refused;
                }
            }
        }

        @Override
        public void close() {
            resize(0);
            // The function may refer to the data that this reservation was for.
            setKeysToLower(_ -> List.of());
        }
    }

    private KithException refusal(long needed, long others, List<String> keys) {
        String lowering = keys.isEmpty() ? "" : "lower " + String.join(" or ", keys) + ", ";
        return new KithException(
                "Not enough memory: this call needs %s, and %s of Kith's %s is available. %s",
                Bytes.describe(needed),
                Bytes.describe(limit - others),
                Bytes.describe(limit),
                needed <= limit
                        ? "Named graphs and other calls hold the rest: drop a graph, " + lowering
                                + "or try again later."
                        : "Project less, " + lowering + "or give the server more heap.");
    }
}
