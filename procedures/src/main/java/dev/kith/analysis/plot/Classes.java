package dev.kith.analysis.plot;

import dev.kith.runtime.Job;
import it.unimi.dsi.fastutil.objects.Object2IntMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A mark for each of the largest classes, and one for all others. A list of classes counts as its commonest. Lists of
 * real numbers are shares, such as memberships, and count as the position of the largest.
 */
final class Classes implements Colouring {
    private final @Nullable String[] classOf;
    private final Object2IntMap<String> sizes = new Object2IntOpenHashMap<>();
    private final List<String> named;
    private final String remark;

    Classes(Values values, Job job) {
        boolean areShares = values.present()
                .peek(value -> job.check())
                .anyMatch(
                        value -> value instanceof List<?> list && list.stream().anyMatch(Values::isReal));
        Object2IntMap<String> mentions = new Object2IntOpenHashMap<>();
        values.present().forEach(value -> {
            job.check();
            candidates(value, areShares).forEach(name -> mentions.mergeInt(name, 1, Integer::sum));
        });
        classOf = new String[values.count()];
        for (int point = 0; point < classOf.length; point++) {
            job.check();
            classOf[point] = candidates(values.at().apply(point), areShares).stream()
                    .min(largestFirst(mentions))
                    .orElse(null);
        }
        Arrays.stream(classOf).filter(Objects::nonNull).forEach(name -> sizes.mergeInt(name, 1, Integer::sum));
        named = sizes.keySet().stream()
                .sorted(largestFirst(sizes))
                .limit(Mark.CLASSES.size())
                .toList();
        boolean hasLists = values.present().anyMatch(List.class::isInstance);
        remark = areShares ? "position of the largest" : hasLists ? "commonest of each list" : "";
    }

    int count() {
        return sizes.size();
    }

    /** The points whose class has no mark of its own. */
    int others() {
        return sizes.values().intStream().sum()
                - named.stream().mapToInt(sizes::getInt).sum();
    }

    @Override
    public Mark mark(int point) {
        if (classOf[point] == null) {
            return Mark.MISSING;
        }
        int rank = named.indexOf(classOf[point]);
        return rank < 0 ? Mark.OTHER : Mark.CLASSES.get(rank);
    }

    @Override
    public void explain(Legend legend) {
        if (!remark.isEmpty()) {
            legend.remark(remark);
        }
        for (int rank = 0; rank < named.size(); rank++) {
            String name = named.get(rank);
            legend.entry(Mark.CLASSES.get(rank), name.isBlank() ? "(blank)" : name, sizes.getInt(name));
        }
        if (others() > 0) {
            legend.entry(Mark.OTHER, "other (" + Text.count(count() - named.size()) + ")", others());
        }
    }

    private static List<String> candidates(@Nullable Object value, boolean areShares) {
        if (!(value instanceof List<?> list)) {
            return value == null ? List.of() : List.of(Values.text(value));
        }
        if (!areShares) {
            return list.stream().map(Values::text).distinct().toList();
        }
        return IntStream.range(0, list.size())
                .filter(k -> list.get(k) instanceof Number share && !Double.isNaN(share.doubleValue()))
                .boxed()
                .max(Comparator.comparingDouble(k -> ((Number) list.get(k)).doubleValue()))
                .map(k -> List.of(k.toString()))
                .orElse(List.of());
    }

    /** Among equals the shorter name comes first, which puts 2 before 10. */
    private static Comparator<String> largestFirst(Object2IntMap<String> sizes) {
        return Comparator.<String>comparingInt(name -> -sizes.getInt(name))
                .thenComparingInt(String::length)
                .thenComparing(Comparator.naturalOrder());
    }
}
