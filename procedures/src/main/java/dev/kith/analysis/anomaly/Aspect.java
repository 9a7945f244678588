package dev.kith.analysis.anomaly;

import dev.kith.method.Words;
import java.util.Locale;

/** A figure in which a node can be odd, and the words for it. All figures are shares, but for degree and weight. */
enum Aspect {
    SPARSITY(OddWhen.LOW, "Star-like", "%s of its pairs of neighbours are linked"),
    DENSITY(OddWhen.HIGH_IN_A_GROUP, "Clique-like", "%s of its pairs of neighbours are linked"),
    CLOSURE(
            OddWhen.HIGH_IN_A_GROUP,
            "In a closed group",
            "its neighbours keep %s of their other links among themselves"),
    NEIGHBOUR_DEGREE(OddWhen.LOW, "Tied to small nodes", "its neighbours typically have degree %s"),
    OUTGOING(OddWhen.LOW, "Sink-like", "%s of its links are outgoing"),
    INCOMING(OddWhen.LOW, "Source-like", "%s of its links are incoming"),
    MEAN_WEIGHT(OddWhen.LOW_OR_HIGH, "Oddly weighted", "its links weigh %s on average"),
    HEAVIEST(OddWhen.HIGH, "Dominated by one link", "one link has %s of its weight"),
    NEARNESS(OddWhen.LOW, "Between unrelated nodes", "%s of short walks from one of its neighbours end at another"),
    TOGETHERNESS(OddWhen.LOW, "Spread across communities", "no community holds more than %s of its neighbours");

    enum OddWhen {
        LOW,
        HIGH,
        LOW_OR_HIGH,

        /** Such nodes are odd together, and would widen the spread that they are held against. */
        HIGH_IN_A_GROUP
    }

    final OddWhen oddWhen;
    final String headline;
    private final String phrase;

    Aspect(OddWhen oddWhen, String headline, String phrase) {
        this.oddWhen = oddWhen;
        this.headline = headline;
        this.phrase = phrase;
    }

    String describe(double figure, double usual) {
        return String.format(Locale.ROOT, phrase, show(figure)) + " (usual: " + show(usual) + ")";
    }

    private String show(double figure) {
        if (this == NEIGHBOUR_DEGREE || this == MEAN_WEIGHT) {
            return Words.number(figure);
        }
        // Taking the resolution off again leaves rounding error where the share is 0.
        return Words.number(figure < 1e-6 ? 0 : 100 * Math.min(1, figure)) + "%";
    }
}
