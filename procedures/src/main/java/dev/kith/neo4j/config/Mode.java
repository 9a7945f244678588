package dev.kith.neo4j.config;

import dev.kith.method.Parameter;
import java.util.List;

/** What a call does with its result, and the keys that this brings. */
public enum Mode {
    STREAM(),
    STATS(Keys.EXPLAIN),
    MUTATE(Keys.MUTATE_PROPERTY, Keys.MEMBERSHIP_PROPERTY, Keys.OVERWRITE, Keys.EXPLAIN),
    WRITE(Keys.WRITE_PROPERTY, Keys.MEMBERSHIP_PROPERTY, Keys.OVERWRITE, Keys.ONLY_MISSING, Keys.COMMIT, Keys.EXPLAIN),
    TRAIN(Keys.EXPLAIN),
    /** Takes the configuration of any other mode. */
    ESTIMATE(
            Keys.MUTATE_PROPERTY,
            Keys.WRITE_PROPERTY,
            Keys.MEMBERSHIP_PROPERTY,
            Keys.OVERWRITE,
            Keys.ONLY_MISSING,
            Keys.COMMIT,
            Keys.EXPLAIN);

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of records.
    public final List<Parameter<?>> keys;

    Mode(Parameter<?>... keys) {
        this.keys = List.of(keys);
    }
}
