package dev.kith.registry;

import dev.kith.subgraph.OrbitDistribution;
import dev.kith.subgraph.PatchySan;
import dev.kith.subgraph.Rgm;
import dev.kith.subgraph.RoleDistribution;
import dev.kith.subgraph.SequenceAutoencoder;
import dev.kith.subgraph.Sub2Vec;
import dev.kith.subgraph.SubgraphEmbedder;
import java.util.List;

/** The methods for whole subgraphs. */
public final class SubgraphRegistry {
    public static final Family<SubgraphEmbedder> EMBED = new Family<>(
            "subgraphs.embed",
            List.of(
                    new Rgm(),
                    new Sub2Vec(),
                    new OrbitDistribution(),
                    new RoleDistribution(),
                    new PatchySan(),
                    new SequenceAutoencoder()));

    private SubgraphRegistry() {}
}
