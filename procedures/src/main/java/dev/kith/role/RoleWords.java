package dev.kith.role;

import static dev.kith.method.Words.number;
import static dev.kith.role.Measure.BETWEENNESS;
import static dev.kith.role.Measure.CLUSTERING;
import static dev.kith.role.Measure.DEGREE;
import static dev.kith.role.Measure.NEIGHBOUR_DEGREE;
import static dev.kith.role.Measure.OUTGOING_SHARE;
import static dev.kith.role.Measure.PAGE_RANK;

import dev.kith.role.RoleDescription.Neighbour;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the profile of a role into a name and a reason. */
final class RoleWords {
    /** A ratio from which a difference is worth a mention. */
    private static final double NOTABLE = 1.5;

    /** The share of neighbours from which one role is most of them. */
    private static final double MOST = 0.6;

    private static final String BROKER = "broker";
    private static final String CLIQUE_MEMBER = "clique member";
    private static final String CORE_MEMBER = "core member";
    private static final String SATELLITE = "satellite";

    private RoleWords() {}

    /** Roles that earn the same noun are told apart by the measure in which they differ most. */
    static List<String> names(List<Profile> roles, Profile overall) {
        Map<String, List<Profile>> byNoun = roles.stream().collect(Collectors.groupingBy(role -> noun(role, overall)));
        Map<String, Measure> dividing = new HashMap<>();
        byNoun.forEach((noun, namesakes) -> {
            if (namesakes.size() > 1) {
                dividing.put(noun, widest(namesakes));
            }
        });
        Map<String, Integer> uses = new HashMap<>();
        List<String> names = new ArrayList<>();
        for (Profile role : roles) {
            String noun = noun(role, overall);
            Measure measure = dividing.get(noun);
            String name =
                    measure == null ? noun : noun + " (" + measure.words() + " " + number(role.get(measure)) + ")";
            int use = uses.merge(name, 1, Integer::sum);
            names.add(use == 1 ? name : name + " #" + use);
        }
        return names;
    }

    /** The degree, then up to two other measures that stand out, and what earned the name if it is none of these. */
    static String reason(Profile role, Profile overall, List<Measure> telling) {
        List<Measure> notable = telling.stream()
                .filter(measure -> measure != DEGREE && role.get(DEGREE) > 0)
                .filter(measure ->
                        measure.contrast(role.getUnitless(measure), overall.getUnitless(measure)) >= Math.log(NOTABLE))
                .filter(measure -> addsToDegree(measure, role, overall))
                .limit(2)
                .toList();
        Stream<String> phrases =
                Stream.concat(Stream.of(DEGREE), notable.stream()).map(measure -> phrase(measure, role, overall));
        return Stream.concat(phrases, ground(role, overall, notable).stream()).collect(Collectors.joining("; "));
    }

    /** A last phrase for the reason, if most neighbours have one role. */
    static String company(int roleId, List<Neighbour> neighbours, Function<Neighbour, String> naming) {
        return neighbours.stream()
                .filter(neighbour -> neighbour.share() >= MOST)
                .findFirst()
                .map(most -> "; mostly linked to" + (most.roleId() == roleId ? " its own role" : naming.apply(most)))
                .orElse("");
    }

    /** Centralities tend to follow the degree, and tell something only where they exceed what it suggests. */
    private static boolean addsToDegree(Measure measure, Profile role, Profile overall) {
        double expected = Math.max(1, role.get(DEGREE) / overall.get(DEGREE));
        return switch (measure) {
            case PAGE_RANK -> role.get(measure) >= NOTABLE * expected;
            case BETWEENNESS -> role.get(measure) >= 2 * expected;
            default -> true;
        };
    }

    /** Some names rest on a value that is usual in this graph, and so does not stand out. */
    private static Optional<String> ground(Profile role, Profile overall, List<Measure> mentioned) {
        return switch (role.get(DEGREE) == 0 ? "" : shape(role, overall)) {
            case BROKER ->
                Optional.of(phrase(BETWEENNESS, role, overall)).filter(phrase -> !mentioned.contains(BETWEENNESS));
            case SATELLITE ->
                Optional.of("its neighbours have " + number(role.get(NEIGHBOUR_DEGREE) / role.get(DEGREE))
                        + " times its degree");
            case CLIQUE_MEMBER, CORE_MEMBER ->
                Optional.of(Math.round(100 * role.get(CLUSTERING)) + "% of its pairs of neighbours are linked")
                        .filter(phrase -> !mentioned.contains(CLUSTERING));
            default -> Optional.empty();
        };
    }

    private static String noun(Profile role, Profile overall) {
        double outgoing = role.medians().getOrDefault(OUTGOING_SHARE, 0.5);
        String direction = outgoing >= 0.8 ? "sending " : outgoing <= 0.2 ? "receiving " : "";
        return role.get(DEGREE) == 0 ? "isolated" : direction + shape(role, overall);
    }

    private static String shape(Profile role, Profile overall) {
        double degree = role.get(DEGREE);
        double relativeDegree = degree / overall.get(DEGREE);
        double relativeNeighbours = role.get(NEIGHBOUR_DEGREE) / degree;
        double clustering = role.get(CLUSTERING);
        if (degree == 1) {
            return "leaf";
        }
        if (relativeDegree >= 4 || (relativeDegree >= 2 && relativeNeighbours < 1)) {
            return clustering >= 0.5 ? CORE_MEMBER : "hub";
        }
        if (clustering >= 0.75 && relativeNeighbours < 3) {
            return CLIQUE_MEMBER;
        }
        if (degree == 2 && clustering == 0 && relativeNeighbours < 3) {
            return "chain link";
        }
        if (role.medians().containsKey(BETWEENNESS) && addsToDegree(BETWEENNESS, role, overall)) {
            return BROKER;
        }
        if (relativeNeighbours >= 3 && relativeDegree < NOTABLE) {
            return SATELLITE;
        }
        if (relativeDegree <= 1 / NOTABLE) {
            return "peripheral node";
        }
        if (overall.get(CLUSTERING) >= 0.1 && clustering <= overall.get(CLUSTERING) / 2) {
            return "bridge";
        }
        if (clustering >= 0.2 && clustering >= NOTABLE * overall.get(CLUSTERING)) {
            return "close-knit member";
        }
        return relativeDegree >= NOTABLE ? "connector" : "ordinary member";
    }

    private static String phrase(Measure measure, Profile role, Profile overall) {
        double value = role.getUnitless(measure);
        double median = overall.getUnitless(measure);
        if (measure == CLUSTERING) {
            return value == 0
                    ? "no triangles"
                    : (value > median ? "many" : "few") + " triangles (clustering " + number(value) + " against "
                            + number(median) + ")";
        }
        if (measure == OUTGOING_SHARE) {
            return Math.round(100 * value) + "% of its relationships are outgoing";
        }
        if (measure == PAGE_RANK || measure == BETWEENNESS) {
            return measure.words() + " " + number(value) + " times the mean";
        }
        String start = measure.words() + " " + number(role.get(measure));
        if (median > 0 && value >= NOTABLE * median) {
            return start + ", " + number(value / median) + " times the median";
        }
        return start
                + (value * NOTABLE > median && median > 0
                        ? ", about the median"
                        : " against a median of " + number(overall.get(measure)));
    }

    private static Measure widest(List<Profile> roles) {
        return roles.get(0).medians().keySet().stream()
                .max(Comparator.comparingDouble(measure -> {
                    DoubleSummaryStatistics values = roles.stream()
                            .mapToDouble(role -> role.getUnitless(measure))
                            .summaryStatistics();
                    return measure.contrast(values.getMax(), values.getMin());
                }))
                .orElseThrow();
    }
}
