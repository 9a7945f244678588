package dev.kith.registry;

import dev.kith.community.ComECommunities;
import dev.kith.community.LabelPropagation;
import dev.kith.community.Leiden;
import dev.kith.community.MnmfCommunities;
import dev.kith.community.SpectralClusters;
import dev.kith.community.VectorClusters;
import dev.kith.embed.diffusion.FastRP;
import dev.kith.embed.diffusion.Gcn;
import dev.kith.embed.diffusion.GraphSage;
import dev.kith.embed.diffusion.HeatKernel;
import dev.kith.embed.diffusion.PageRankDiffusion;
import dev.kith.embed.diffusion.Sgc;
import dev.kith.embed.diffusion.Smoothing;
import dev.kith.embed.factorization.Cmf;
import dev.kith.embed.factorization.GraRep;
import dev.kith.embed.factorization.Hope;
import dev.kith.embed.factorization.Mnmf;
import dev.kith.embed.factorization.NetMF;
import dev.kith.embed.factorization.ProNE;
import dev.kith.embed.factorization.Spectral;
import dev.kith.embed.factorization.Tadw;
import dev.kith.embed.factorization.Vicinity;
import dev.kith.embed.layout.Layout;
import dev.kith.embed.other.Concat;
import dev.kith.embed.other.RawFeatures;
import dev.kith.embed.structural.DeepGL;
import dev.kith.embed.structural.Degree;
import dev.kith.embed.structural.Ember;
import dev.kith.embed.structural.GraphWave;
import dev.kith.embed.structural.Hone;
import dev.kith.embed.structural.MultiLens;
import dev.kith.embed.structural.Node2Bits;
import dev.kith.embed.structural.Orbits;
import dev.kith.embed.structural.ReFeX;
import dev.kith.embed.structural.Role2Vec;
import dev.kith.embed.structural.Signature;
import dev.kith.embed.structural.Struc2Vec;
import dev.kith.embed.structural.XNetMF;
import dev.kith.embed.walk.ComE;
import dev.kith.embed.walk.Ctdne;
import dev.kith.embed.walk.DeepWalk;
import dev.kith.embed.walk.Line;
import dev.kith.embed.walk.Metapath2Vec;
import dev.kith.embed.walk.Node2Vec;
import dev.kith.method.Assignment;
import dev.kith.method.Embedder;
import dev.kith.method.Method;
import dev.kith.method.Recipe;
import dev.kith.role.Glrd;
import dev.kith.role.Mmsb;
import dev.kith.role.RolX;
import dev.kith.role.equivalence.Automorphic;
import dev.kith.role.equivalence.Epsilon;
import dev.kith.role.equivalence.FeatureEquivalence;
import dev.kith.role.equivalence.StableRoles;
import dev.kith.role.equivalence.Twins;
import java.util.List;

/** Every method, by job. A line here gives a method its modes, validation, help and the shared tests. */
public final class Registry {
    public static final Family<Embedder> EMBED = new Family<>(
            "embed",
            List.of(
                    new Vicinity(),
                    new DeepWalk(),
                    new Node2Vec(),
                    new Line(),
                    new Metapath2Vec(),
                    new Ctdne(),
                    new ComE(),
                    new Spectral(),
                    new Hope(),
                    new GraRep(),
                    new NetMF(),
                    new ProNE(),
                    Tadw.plain(),
                    Tadw.hsca(),
                    new Cmf(),
                    new Mnmf(),
                    new FastRP(),
                    new Smoothing(),
                    new Sgc(),
                    new HeatKernel(),
                    new PageRankDiffusion(),
                    new Gcn(),
                    new GraphSage(),
                    new Signature(),
                    new Orbits(),
                    new ReFeX(),
                    new DeepGL(),
                    new Hone(),
                    new Role2Vec(),
                    new Node2Bits(),
                    new Struc2Vec(),
                    new GraphWave(),
                    new XNetMF(),
                    new Ember(),
                    new MultiLens(),
                    new RawFeatures(),
                    new Degree(),
                    new Concat(List.of(Recipe.of(new Vicinity()), Recipe.of(new Signature()))),
                    new Layout(kind -> Registry.EMBED.defaultFor(kind).orElseThrow())));

    public static final Family<Method<Assignment>> ROLES = new Family<>(
            "roles",
            List.of(
                    new RolX(),
                    new Glrd(),
                    new Mmsb(),
                    new VectorClusters(new Signature()),
                    new Epsilon(),
                    new FeatureEquivalence(),
                    Twins.structural(),
                    Twins.strongStructural(),
                    new Automorphic(),
                    StableRoles.exact(),
                    StableRoles.regular()));

    public static final Family<Method<Assignment>> COMMUNITIES = new Family<>(
            "communities",
            List.of(
                    new Leiden(),
                    new LabelPropagation(),
                    new SpectralClusters(),
                    new MnmfCommunities(),
                    new ComECommunities(),
                    new VectorClusters(new Vicinity())));

    public static final List<Family<?>> ALL = List.of(EMBED, ROLES, COMMUNITIES);

    private Registry() {}
}
