package dev.kith.neo4j.pipeline;

import dev.kith.method.Size;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.projection.Stored;
import java.util.List;

/** What gets a call's output: nodes or relationships. Nothing large is read before {@link #select}. */
public interface Scope {
    Source source();

    /** The properties that the call reads on these entities, and so must not replace. */
    List<String> propertiesRead(Request<?> request);

    /** The number of values in a result. */
    long positions(Size size);

    /** No fewer than can get output. */
    long mostTargets();

    /** The peak of {@link #select}, beside the graph. */
    long selectingBytes(Size size);

    /** What it then holds. */
    long bytes(Size size, long targetCount);

    /** Finds the items that get output, in ascending order. */
    int[] select();

    Stored<?> stored();

    /** Ends the sentence "The result is null, most likely because they". */
    String whySkipped();
}
