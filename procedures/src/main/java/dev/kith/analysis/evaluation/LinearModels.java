package dev.kith.analysis.evaluation;

import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Logistic or ridge regression, with a model for each output and split. The models of one split descend in groups, so
 * that a step of a whole group is two matrix products. Time O(steps·examples·columns·outputs), of which a sparse column
 * pays only for its non-zeros.
 */
record LinearModels(double penalty, Room room, Job job) {
    private static final int GROUP = 32;
    private static final int MAX_STEPS = 300;

    /** The scores of the test examples, by split and output. See {@link Design#of} for {@code favoured}. */
    float[][][] predict(Table table, int favoured, Targets targets, List<Split> splits) {
        Design design = Design.of(table, favoured, room::need, job);
        int outputs = targets.outputs();
        int groups = (outputs + GROUP - 1) / GROUP;
        int examples = splits.get(0).training().length;
        int models = Math.min(GROUP, outputs);
        long perThread = Batch.bytes(design, examples, models) + models * Descent.bytes(design, examples);
        room.need(design.bytes()
                + Preconditioner.bytes(design, job.threads())
                + Math.min(job.threads(), groups * splits.size()) * perThread);

        Preconditioner preconditioner =
                new Preconditioner(design, groups * splits.size(), examples, targets.curvature(), penalty, job);
        float[][][] scores = new float[splits.size()][outputs][];
        job.forEachPart(splits.size() * groups, (worker, part) -> {
            int group = part % groups;
            int from = outputs * group / groups;
            int to = outputs * (group + 1) / groups;
            predictGroup(design, preconditioner, targets, splits.get(part / groups), from, to, scores[part / groups]);
        });
        return scores;
    }

    private void predictGroup(
            Design design,
            Preconditioner preconditioner,
            Targets targets,
            Split split,
            int from,
            int to,
            float[][] out) {
        Map<Integer, Descent> models = new TreeMap<>();
        for (int output = from; output < to; output++) {
            float[] values = new float[split.training().length];
            double sum = 0;
            for (int i = 0; i < values.length; i++) {
                values[i] = targets.values().at(output, split.training()[i]);
                sum += values[i];
            }
            double constant = targets.loss().constant(sum / values.length);
            if (Double.isFinite(constant)) {
                models.put(output, new Descent(design, targets.loss(), penalty, values, constant));
            } else {
                out[output] = new float[split.test().length];
                Arrays.fill(out[output], Math.copySign(Float.MAX_VALUE, (float) constant));
            }
        }
        descend(List.copyOf(models.values()), new Batch(design, split.training(), models.size(), job), preconditioner);
        models.forEach((output, model) -> {
            job.check();
            out[output] = design.scores(model.weights, split.test());
        });
    }

    private static void descend(List<Descent> models, Batch batch, Preconditioner preconditioner) {
        List<Descent> active = models;
        for (int step = 0; step < MAX_STEPS && !active.isEmpty(); step++) {
            float[][] gradients = rows(active, model -> model.gradient);
            batch.gradients(rows(active, model -> model.residuals), gradients);
            active.forEach(Descent::penalize);
            float[][] steepest = preconditioner.apply(gradients);
            List<Descent> moving = new ArrayList<>();
            for (int i = 0; i < steepest.length; i++) {
                if (active.get(i).turn(steepest[i])) {
                    moving.add(active.get(i));
                }
            }
            active = moving;
            batch.scores(rows(active, model -> model.direction), rows(active, model -> model.change));
            active.forEach(Descent::advance);
        }
    }

    private static float[][] rows(List<Descent> models, Function<Descent, float[]> row) {
        return models.stream().map(row).toArray(float[][]::new);
    }
}
