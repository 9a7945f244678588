package dev.kith.community;

import dev.kith.embed.walk.ComE;
import dev.kith.linalg.GaussianMixture;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Memberships;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.runtime.Job;

/** The Gaussian communities of {@link ComE}, fitted once more to its final vectors, with each node's share of each. */
public final class ComECommunities implements Method<Assignment> {
    private final ComE embedder = new ComE();

    @Override
    public Declaration declaration() {
        return embedder.declaration()
                .describedAs(
                        "Overlapping communities: a mixture of Gaussians, learned together with skip-gram vectors. Their number is inferred unless k is given.")
                .with(Trait.WEIGHTS, Trait.SOFT);
    }

    @Override
    public void validate(Config config) {
        embedder.validate(config);
    }

    @Override
    public long bytes(Size size, Config config) {
        return embedder.bytes(size, config) + Bytes.matrix(size.nodes(), ComE.mostCommunities(config));
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        float[][] vectors = embedder.run(input, config, job).rows();
        GaussianMixture mixture = ComE.communities(vectors, config, job);
        job.phase("assigning nodes");
        float[][] memberships = mixture.memberships(vectors, job);
        Assignment result =
                Memberships.renumbered(memberships, Memberships.largestFirst(memberships, mixture.count()), job);
        int most = ComE.mostCommunities(config);
        if (config.isGiven(ComE.K) && result.count() < most) {
            job.warn("k is " + most + ", but the vectors fill only " + result.count() + " of the communities.");
        } else if (!config.isGiven(ComE.K) && result.count() == most) {
            job.warn(
                    "The communities reached maxCommunities (" + most + "), so there may be more. Raise it, or set k.");
        }
        return result;
    }
}
