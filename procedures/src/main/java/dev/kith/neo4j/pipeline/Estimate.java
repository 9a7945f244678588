package dev.kith.neo4j.pipeline;

import dev.kith.method.Size;
import dev.kith.neo4j.call.Host;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;
import java.util.List;

/** The row of every estimate. For a projection map, the counts are upper bounds. */
public record Estimate(
        String requiredMemory,
        long bytes,
        long availableBytes,
        long nodeCount,
        long relationshipCount,
        List<String> warnings) {
    public static Estimate of(long bytes, Size size, Job job) {
        return new Estimate(
                Bytes.describe(bytes),
                bytes,
                Host.get().memory.available(),
                size.nodes(),
                size.edges(),
                job.warnings());
    }
}
