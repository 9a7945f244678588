package dev.kith.role;

import static dev.kith.method.CommonKeys.FEATURE_PROPERTIES;

import dev.kith.graph.Groups;
import dev.kith.linalg.Dense;
import dev.kith.linalg.Nmf;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Memberships;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.role.Factorization.Evidence;
import dev.kith.runtime.Job;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * GLRD (Gilpin, Eliassi-Rad, Davidson, KDD 2013): the factorization of {@link RolX}, refitted one role at a time under
 * {@link Constraints} that make roles sparse, diverse or unlike an earlier answer. Time that of RolX.
 *
 * <p>Departures: only the definitions of roles are constrained, not the memberships, so that a model applies to any
 * node; bounds are relative to a definition's length; a definition is moved into its constraints one at a time, which
 * need not give the nearest allowed one, and is kept only if it fits better; and an alternative avoids what sets each
 * earlier role apart from the mean, since all roles share much of the rest.
 */
public final class Glrd implements Method<Assignment> {
    static final Parameter<Double> SPARSITY = Parameter.number("sparsity", 0, 1)
            .withDefault(0.0)
            .describedAs("How few features define a role, from 0 (any number) to 1 (a single one).");
    static final Parameter<Double> MAX_OVERLAP = Parameter.number("maxOverlap", 0, 1)
            .withDefault(0.25)
            .describedAs("The greatest cosine between the definitions of two roles; at 0 they share no feature.");
    static final Parameter<String> ALTERNATIVE_PROPERTY = Parameter.text("alternativeProperty")
            .describedAs("A node property that holds earlier roles, from which the new ones should differ.");
    static final Parameter<Boolean> ALTERNATIVE =
            Parameter.flag("alternative").describedAs("Whether to find roles unlike those that rolx finds.");
    static final Parameter<Double> MAX_RESEMBLANCE = Parameter.number("maxResemblance", 0, 1)
            .withDefault(0.1)
            .describedAs(
                    "With alternative or alternativeProperty: how far a role may rest on what marks an earlier one.");

    /** Of a stored assignment with more groups than this, the largest count. */
    private static final int MAX_AVOIDED = 64;

    @Override
    public Declaration declaration() {
        return Declaration.of("glrd", Kind.ROLE, "feature factorization")
                .describedAs("Soft roles like those of rolx, but diverse, sparse or unlike an earlier answer.")
                .citing("Gilpin, Eliassi-Rad, Davidson: Guided Learning for Role Discovery (GLRD), KDD 2013")
                .costing("that of refex, and O(n·features·roles)")
                .with(Trait.WEIGHTS, Trait.DIRECTION, Trait.ORDER_INDEPENDENT, Trait.TRANSFERS, Trait.SOFT)
                .taking(Factorization.ROLE_COUNT, SPARSITY, MAX_OVERLAP)
                .taking(ALTERNATIVE, ALTERNATIVE_PROPERTY, MAX_RESEMBLANCE)
                .taking(Factorization.MAX_DEPTH, FEATURE_PROPERTIES);
    }

    @Override
    public void validate(Config config) {
        boolean stored = config.isGiven(ALTERNATIVE_PROPERTY);
        if (stored && config.get(ALTERNATIVE)) {
            throw new KithException(
                    "alternative avoids the roles of rolx, and alternativeProperty stored ones. Give only one of them.");
        }
        // A model gives every key, this one at its default.
        boolean changed = !config.get(MAX_RESEMBLANCE).equals(MAX_RESEMBLANCE.fallback());
        if (changed && !stored && !config.get(ALTERNATIVE)) {
            throw new KithException(
                    "maxResemblance needs roles to differ from. Add alternative: true or alternativeProperty.");
        }
    }

    @Override
    public long bytes(Size size, Config config) {
        return Factorization.bytes(size, config);
    }

    @Override
    public Assignment run(Input input, Config config, Job job) {
        return Factorization.roles(input, config, job, evidence -> {
            Nmf guided = guide(evidence, constraints(input, config, evidence, job), job);
            if (guided.rank() == 0) {
                throw new KithException("No role meets the constraints. Lower sparsity, or raise maxResemblance.");
            }
            return guided;
        });
    }

    /** Starts from the plain roles. Where they must differ, each feature first goes to the role that weighs it most. */
    static Nmf guide(Evidence evidence, Constraints constraints, Job job) {
        float[][] start = evidence.plain().basis();
        if (constraints.maxOverlap() < 1) {
            float[][] byFeature = Dense.transpose(start);
            for (int k = 0; k < byFeature.length; k++) {
                int owner = Vectors.argMax(byFeature[k]);
                for (int role = 0; role < start.length; role++) {
                    start[role][k] *= role == owner ? 1 : (float) constraints.maxOverlap();
                }
            }
        }
        return Nmf.fit(evidence.sample(), start, constraints, job);
    }

    private static Constraints constraints(Input input, Config config, Evidence evidence, Job job) {
        float[][] sample = evidence.sample();
        List<float[]> avoided = List.of();
        if (config.isGiven(ALTERNATIVE_PROPERTY)) {
            avoided = marks(
                    input.categories(config.get(ALTERNATIVE_PROPERTY)).members(),
                    evidence.rowOf(),
                    sample[0].length,
                    job);
        } else if (config.get(ALTERNATIVE)) {
            Nmf plain = evidence.plain();
            int[] roles = Arrays.stream(sample)
                    .mapToInt(row -> Vectors.argMax(Memberships.shares(plain.solve(row))))
                    .toArray();
            avoided = marks(Groups.of(roles, plain.rank()), row -> sample[row], sample[0].length, job);
        }
        return new Constraints(config.get(SPARSITY), config.get(MAX_OVERLAP), avoided, config.get(MAX_RESEMBLANCE));
    }

    /** For each group, how far its mean row exceeds that of the average group, relative to its length. */
    private static List<float[]> marks(Groups groups, IntFunction<float[]> rowOf, int width, Job job) {
        int[] largest = Arrays.stream(groups.largestFirst()).limit(MAX_AVOIDED).toArray();
        float[][] means = new float[largest.length][width];
        job.forEachPart(largest.length, (worker, i) -> {
            double[] sum = new double[width];
            for (int at = groups.offsets()[largest[i]]; at < groups.offsets()[largest[i] + 1]; at++) {
                job.checkEvery(at);
                float[] row = rowOf.apply(groups.members()[at]);
                Arrays.setAll(sum, k -> sum[k] + row[k]);
            }
            for (int k = 0; k < width; k++) {
                means[i][k] = (float) sum[k];
            }
            Vectors.normalize(means[i]);
        });
        float[] average = new float[width];
        Arrays.stream(means).forEach(mean -> Vectors.addScaled(average, 1f / means.length, mean));
        for (float[] mean : means) {
            for (int k = 0; k < width; k++) {
                mean[k] = Math.max(0, mean[k] - average[k]);
            }
        }
        return List.of(means);
    }
}
