package dev.kith.role;

import dev.kith.graph.WeightUnit;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The median of each measure over some nodes.
 *
 * @param medians with the mean weight as a multiple of {@code weightUnit}
 */
public record Profile(Map<Measure, Double> medians, WeightUnit weightUnit) {
    /** One for each set of nodes. */
    static List<Profile> ofEach(Map<Measure, float[]> measures, List<int[]> sets, WeightUnit weightUnit, Job job) {
        List<Measure> names = List.copyOf(measures.keySet());
        List<float[]> values = List.copyOf(measures.values());
        double[][] medians = new double[sets.size()][names.size()];
        job.forEachPart(sets.size() * names.size(), (worker, part) -> {
            int set = part / names.size();
            int k = part % names.size();
            medians[set][k] = Typical.median(values.get(k), sets.get(set));
        });
        List<Profile> profiles = new ArrayList<>();
        for (double[] ofSet : medians) {
            Map<Measure, Double> named = new EnumMap<>(Measure.class);
            IntStream.range(0, ofSet.length).forEach(k -> named.put(names.get(k), ofSet[k]));
            profiles.add(new Profile(named, weightUnit));
        }
        return profiles;
    }

    /** The median as it is reported: a weight is in the caller's unit. */
    public double get(Measure measure) {
        return measure == Measure.MEAN_WEIGHT ? weightUnit.toWeight(getUnitless(measure)) : getUnitless(measure);
    }

    /** The median as it is compared: the caller's unit of weight changes none of its bits. */
    double getUnitless(Measure measure) {
        return Objects.requireNonNull(medians.get(measure));
    }
}
