package dev.kith.neo4j.projection;

import dev.kith.method.Words;
import dev.kith.neo4j.value.Moment;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.runtime.KithException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Checks the weights and times of one projection's relationships. {@code where} names one for a message. */
public final class RelationshipValues {
    private final @Nullable Double defaultWeight;
    private volatile boolean anyGiven;
    private volatile @Nullable String defaultedProperty;

    public RelationshipValues(@Nullable Double defaultWeight) {
        this.defaultWeight = defaultWeight;
    }

    public boolean hasDefaultWeight() {
        return defaultWeight != null;
    }

    public double weight(String property, @Nullable Object value, Supplier<String> where) {
        if (value instanceof Number number && number.doubleValue() >= 0 && Double.isFinite(number.doubleValue())) {
            if (!anyGiven) {
                // Threads that all wrote it would fight over its cache line.
                anyGiven = true;
            }
            return number.doubleValue();
        }
        if (value != null) {
            throw new KithException(
                    "The weight %s of the %s is %s. A weight must be a finite number, 0 or more: correct it, or"
                            + " project without relationshipWeightProperty.",
                    Words.show(property), where.get(), StoredValues.describeNonNumber(value));
        }
        if (defaultWeight == null) {
            throw new KithException(
                    "The weight %s is missing on the %s. Set it, or give a defaultWeight in the projection.",
                    Words.show(property), where.get());
        }
        if (defaultedProperty == null) {
            defaultedProperty = property;
        }
        return defaultWeight;
    }

    /** Once all have been seen. */
    public void requireSomeWeight() {
        if (defaultedProperty != null && !anyGiven) {
            throw new KithException(
                    "No selected relationship has the property %s, so all would get the defaultWeight. Check"
                            + " relationshipWeightProperty, or leave both out.",
                    Words.show(defaultedProperty));
        }
    }

    public static Moment time(String property, @Nullable Object value, Supplier<String> where) {
        if (value == null) {
            throw new KithException(
                    "The time %s is missing on the %s. Set it, or project only the types that have it.",
                    Words.show(property), where.get());
        }
        return Moment.of(value)
                .orElseThrow(() -> new KithException(
                        "The time %s of the %s is %s. Store %s, with toInteger, date or datetime.",
                        Words.show(property), where.get(), Words.show(value), Moment.ACCEPTS));
    }
}
