package dev.kith.neo4j.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.projection.NodeIds;
import dev.kith.neo4j.projection.NodeScan;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.Stored;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;

/** A hash of each node's stored key, by which a node is told from one that has taken over its id. */
record KeyHashes(String property, long[] hashes) {
    /** Empty unless every node has {@code property} in the store, which a Cypher projection does not require. */
    static Optional<KeyHashes> read(String property, Nodes nodes) {
        nodes.call().reserveMore(12L * nodes.count());
        long[] hashes = new long[nodes.count()];
        AtomicBoolean anyMissing = new AtomicBoolean();
        nodes.read(
                nodes.all(),
                (node, stored, _) -> Optional.ofNullable(stored.getProperty(property, null))
                        .ifPresentOrElse(key -> hashes[node] = hashKey(key), () -> anyMissing.set(true)));
        return anyMissing.get() ? Optional.empty() : Optional.of(new KeyHashes(property, hashes));
    }

    /** Reports each node whose id no longer leads to its key in the committed state, from any thread. */
    void forEachMismatch(NodeIds ids, Call call, IntConsumer action) {
        call.job.phase("checking " + property);
        call.readInParallel(ids.count(), Stored.WORK_PER_ITEM, (reader, from, to) -> {
            for (int node = from; node < to; node++) {
                Optional<Object> key = Optional.ofNullable(Entities.node(reader, ids.idOf(node)))
                        .flatMap(stored -> Entities.property(stored, property));
                if (key.isEmpty() || hashKey(key.get()) != hashes[node]) {
                    action.accept(node);
                }
            }
        });
    }

    long getBytes() {
        return 8L * hashes.length;
    }

    private static long hashKey(Object key) {
        return UUID.nameUUIDFromBytes(NodeScan.formatKey(key).getBytes(UTF_8)).getLeastSignificantBits();
    }
}
