package dev.kith.method;

import dev.kith.runtime.Job;
import java.util.OptionalInt;

/** A method that gives each node a vector. */
public interface Embedder extends Method<Embedding> {
    /** The method's own work. Callers use {@link #run}. */
    Embedding embed(Input input, Config config, Job job);

    /** Embeds, and makes sure that the result is no silent nonsense. */
    @Override
    default Embedding run(Input input, Config config, Job job) {
        return EmbeddingAudit.check(embed(input, config, job), declaration(), job);
    }

    /** The length of the vectors, unless it depends on the data. */
    default OptionalInt width(Config config) {
        return declaration().takes(CommonKeys.DIMENSION)
                ? OptionalInt.of(config.get(CommonKeys.DIMENSION))
                : OptionalInt.empty();
    }

    /** Whether the result has {@link Embedding#counts}. */
    default boolean givesCounts(Config config) {
        return false;
    }
}
