package dev.kith.benchmarks.quality;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Scores an embedding with no code of Kith's: one-vs-rest logistic regression on standardized columns, where a node
 * with k labels is given its k likeliest. Graphs under 1,500 nodes train on 80% over 20 splits, larger ones on 50%
 * over 3. Nodes without a label are left out.
 */
final class MicroF1 {
    private static final int SMALL_GRAPH = 1_500;
    private static final int MOST_EXAMPLES = 20_000;
    private static final double INVERSE_PENALTY = 10;
    private static final double TOLERANCE = 1e-3;

    static {
        Linear.disableDebugOutput();
    }

    private record Example(Feature[] features, Set<Integer> labels) {}

    private MicroF1() {}

    /** Both have an entry per node, in id order. */
    static double score(List<double[]> vectors, List<Set<Integer>> labels) {
        return score(vectors, labels, labels.size() < SMALL_GRAPH ? 0.8 : 0.5);
    }

    /** Fitted on every node of one graph, and scored on every node of another with the first one's scaling. */
    static double transfer(List<Sample> source, List<Sample> target) {
        List<Sample> both = Stream.concat(source.stream(), target.stream()).toList();
        Feature[][] features = standardized(both.stream().map(Sample::vector).toList(), source.size());
        List<Example> examples = IntStream.range(0, both.size())
                .mapToObj(i -> new Example(features[i], both.get(i).labels()))
                .toList();
        return scoreSplit(
                examples.subList(0, source.size()),
                examples.subList(source.size(), both.size()),
                classes(both.stream().map(Sample::labels)));
    }

    private static int[] classes(Stream<Set<Integer>> labels) {
        return labels.flatMap(Set::stream)
                .mapToInt(Integer::intValue)
                .sorted()
                .distinct()
                .toArray();
    }

    static double score(List<double[]> vectors, List<Set<Integer>> labels, double trainingShare) {
        int[] labelled = IntStream.range(0, labels.size())
                .filter(node -> !labels.get(node).isEmpty())
                .toArray();
        int[] kept = Arrays.stream(NumpyRandom.permutation(0, labelled.length))
                .limit(MOST_EXAMPLES)
                .map(position -> labelled[position])
                .toArray();
        Feature[][] features =
                standardized(Arrays.stream(kept).mapToObj(vectors::get).toList(), kept.length);
        int[] classes = classes(Arrays.stream(kept).mapToObj(labels::get));
        int trainingSize = (int) (trainingShare * kept.length);
        int splits = labels.size() < SMALL_GRAPH ? 20 : 3;
        double sum = 0;
        for (int seed = 0; seed < splits; seed++) {
            List<Example> samples = Arrays.stream(NumpyRandom.permutation(seed, kept.length))
                    .mapToObj(i -> new Example(features[i], labels.get(kept[i])))
                    .toList();
            sum += scoreSplit(samples.subList(0, trainingSize), samples.subList(trainingSize, kept.length), classes);
        }
        return sum / splits;
    }

    /** As many labels are predicted as are true, so precision, recall and F1 are one number. */
    private static double scoreSplit(List<Example> training, List<Example> test, int[] classes) {
        double[][] decisions = Arrays.stream(classes)
                .parallel()
                .mapToObj(label -> decisions(training, test, label))
                .toArray(double[][]::new);
        long hits = 0;
        long total = 0;
        for (int i = 0; i < test.size(); i++) {
            int sample = i;
            Set<Integer> truth = test.get(i).labels();
            total += truth.size();
            hits += IntStream.range(0, classes.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(c -> -decisions[c][sample]))
                    .limit(truth.size())
                    .filter(c -> truth.contains(classes[c]))
                    .count();
        }
        return (double) hits / total;
    }

    private static double[] decisions(List<Example> training, List<Example> test, int label) {
        Problem problem = new Problem();
        problem.l = training.size();
        problem.n = training.get(0).features().length;
        problem.bias = 1;
        problem.x = training.stream().map(Example::features).toArray(Feature[][]::new);
        problem.y = training.stream()
                .mapToDouble(sample -> sample.labels().contains(label) ? 1 : -1)
                .toArray();
        if (Arrays.stream(problem.y).allMatch(y -> y == problem.y[0])) {
            // What scikit-learn answers for a class that is never or always seen.
            return test.stream()
                    .mapToDouble(sample -> Math.max(0, problem.y[0]))
                    .toArray();
        }
        Parameter parameter = new Parameter(SolverType.L2R_LR, INVERSE_PENALTY, TOLERANCE);
        parameter.setRegularizeBias(false);
        Model model = Linear.train(problem, parameter);
        double[] decision = new double[1];
        return test.stream()
                .mapToDouble(sample -> {
                    Linear.predictValues(model, sample.features(), decision);
                    return model.getLabels()[0] * decision[0];
                })
                .toArray();
    }

    /** Over the first rows, columns get mean 0 and variance 1 / width; a last, constant one carries the bias. */
    private static Feature[][] standardized(List<double[]> all, int fitted) {
        List<double[]> rows = all.subList(0, fitted);
        int width = rows.get(0).length;
        double[] means = new double[width];
        double[] scales = new double[width];
        for (int column = 0; column < width; column++) {
            int c = column;
            double mean = rows.stream().mapToDouble(row -> row[c]).sum() / rows.size();
            double variance = rows.stream()
                            .mapToDouble(row -> (row[c] - mean) * (row[c] - mean))
                            .sum()
                    / rows.size();
            boolean constant = rows.stream().allMatch(row -> row[c] == rows.get(0)[c]);
            means[c] = mean;
            scales[c] = constant ? 0 : 1 / Math.sqrt(variance * width);
        }
        return all.stream()
                .map(row -> IntStream.rangeClosed(0, width)
                        .mapToObj(c -> new FeatureNode(c + 1, c == width ? 1 : (row[c] - means[c]) * scales[c]))
                        .toArray(Feature[]::new))
                .toArray(Feature[][]::new);
    }
}
