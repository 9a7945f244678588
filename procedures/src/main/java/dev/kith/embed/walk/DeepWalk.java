package dev.kith.embed.walk;

import dev.kith.method.Declaration;
import dev.kith.method.Kind;
import dev.kith.method.Trait;

/**
 * DeepWalk (Perozzi, Al-Rfou, Skiena, KDD 2014): node2vec without the bias, at the same cost. Like most libraries,
 * and unlike the paper, it uses negative sampling rather than a hierarchical softmax, and it follows weights.
 */
public final class DeepWalk extends Node2Vec {
    @Override
    public Declaration declaration() {
        return Declaration.of("deepWalk", Kind.COMMUNITY, "walks")
                .describedAs("Skip-gram on plain random walks: nodes that share walks get nearby vectors.")
                .citing("Perozzi, Al-Rfou, Skiena: DeepWalk: Online Learning of Social Representations, KDD 2014")
                .costing(super.declaration().cost())
                .with(Trait.WEIGHTS, Trait.DIRECTION)
                .taking(RandomWalks.WALK_LENGTH, RandomWalks.WALKS_PER_NODE)
                .taking(SkipGram.PARAMETERS);
    }
}
