package dev.kith.subgraph;

import dev.kith.graph.Features;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.runtime.Seeds;
import dev.kith.testing.Jobs;
import dev.kith.testing.Matrices;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.ejml.simple.SimpleMatrix;

/** The 188 molecules of Debnath et al. (1991), and 10-fold cross-validation of a linear classifier on their vectors. */
record Mutag(TestInput input, int[] classes) {
    static final Config BY_ELEMENT =
            Config.DEFAULTS.with(Subgraphs.PROPERTY, "graph").with(Types.PROPERTY, "type");

    private static final int FOLDS = 10;

    static Mutag read() {
        List<String[]> atoms = PublicData.rows("mutag/nodes.csv");
        List<String> elements = atoms.stream().map(atom -> atom[1]).distinct().toList();
        int[] molecules =
                atoms.stream().mapToInt(atom -> Integer.parseInt(atom[3])).toArray();
        int[] classes = new int[188];
        atoms.forEach(atom -> classes[Integer.parseInt(atom[3])] = atom[4].equals("1") ? 1 : 0);
        TestGraph bonds = PublicData.graph("mutag");
        return new Mutag(
                TestGraph.input(Jobs.run(bonds::build), Features.none(atoms.size()))
                        .with("graph", molecules)
                        .with(
                                "type",
                                atoms.stream()
                                        .mapToInt(atom -> elements.indexOf(atom[1]))
                                        .toArray()),
                classes);
    }

    /** The mean over several splits, of vectors that were made without any class. */
    double accuracy(SubgraphEmbedder method, Config config, long seed, int splits) {
        SimpleMatrix kernel = kernel(Jobs.run(2, seed, job -> method.run(input, config, job)));
        return LongStream.range(0, splits)
                .mapToDouble(split -> crossValidate(Seeds.mix(seed, split), heldOut -> kernel))
                .average()
                .orElseThrow();
    }

    /** The method runs anew for each fold, without that fold's classes. */
    double supervisedAccuracy(SubgraphEmbedder method, Config config, long seed) {
        return crossValidate(seed, heldOut -> {
            int[] known = Arrays.stream(input.categories("graph").groups())
                    .map(molecule -> heldOut.test(molecule) ? -1 : classes[molecule])
                    .toArray();
            Config supervised = config.with(CommonKeys.LABEL_PROPERTY, "class");
            return kernel(Jobs.run(2, seed, job -> method.run(input.with("class", known), supervised, job)));
        });
    }

    /** Ridge regression on ±1 with a penalty of 1, in its dual form. */
    private double crossValidate(long split, Function<IntPredicate, SimpleMatrix> kernelWithout) {
        int[] places = Seeds.permutation(split, classes.length);
        int right = 0;
        for (int fold = 0; fold < FOLDS; fold++) {
            int own = fold;
            IntPredicate heldOut = molecule -> places[molecule] % FOLDS == own;
            SimpleMatrix kernel = kernelWithout.apply(heldOut);
            int[] train =
                    IntStream.range(0, classes.length).filter(heldOut.negate()).toArray();
            SimpleMatrix system = SimpleMatrix.identity(train.length);
            SimpleMatrix targets = new SimpleMatrix(train.length, 1);
            for (int i = 0; i < train.length; i++) {
                targets.set(i, 2 * classes[train[i]] - 1);
                for (int j = 0; j < train.length; j++) {
                    system.set(i, j, system.get(i, j) + kernel.get(train[i], train[j]));
                }
            }
            SimpleMatrix weights = system.solve(targets);
            for (int molecule :
                    IntStream.range(0, classes.length).filter(heldOut).toArray()) {
                double score = IntStream.range(0, train.length)
                        .mapToDouble(i -> weights.get(i) * kernel.get(train[i], molecule))
                        .sum();
                right += (score > 0 ? 1 : 0) == classes[molecule] ? 1 : 0;
            }
        }
        return (double) right / classes.length;
    }

    /** Dot products of the centred vectors at a mean squared length of 1, plus 1 for the intercept. */
    private static SimpleMatrix kernel(float[][] rows) {
        SimpleMatrix vectors = Matrices.of(rows);
        SimpleMatrix ones = SimpleMatrix.ones(rows.length, 1);
        SimpleMatrix products = Matrices.gram(
                vectors.minus(ones.mult(ones.transpose().mult(vectors)).divide(rows.length)));
        return products.scale(rows.length / products.trace()).plus(1);
    }
}
