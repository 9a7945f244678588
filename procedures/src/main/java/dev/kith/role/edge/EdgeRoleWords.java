package dev.kith.role.edge;

import java.util.Locale;

/** Says what an edge with these medians is. */
record EdgeRoleWords(double smallerDegree, double largerDegree, double triangles, double fourCycles) {
    /** An end with this many times the neighbours of the other is a hub to it. */
    private static final int HUB_RATIO = 3;

    /** The share of the smaller end's other neighbours that the ends of a clique edge have in common. */
    private static final double CLIQUE_CLOSURE = 0.75;

    private static final double CLUSTER_CLOSURE = 0.25;

    String name() {
        if (largerDegree <= 2 && triangles == 0) {
            return largerDegree == 1 ? "isolated pair" : smallerDegree == 1 ? "chain end" : "chain link";
        }
        if (smallerDegree == 1) {
            return "spoke";
        }
        double closure = triangles / (smallerDegree - 1);
        if (largerDegree >= HUB_RATIO * smallerDegree) {
            return closure >= CLUSTER_CLOSURE ? "spoke within a cluster" : "link to a hub";
        }
        if (closure >= CLIQUE_CLOSURE) {
            return triangles > 1 ? "clique edge" : "triangle edge";
        }
        if (triangles > 0) {
            return closure >= CLUSTER_CLOSURE ? "cluster edge" : "weak tie";
        }
        return fourCycles > 0 ? "mesh edge" : "bridge";
    }

    /** Tells roles of one name apart. */
    String degrees() {
        return String.format(Locale.ROOT, "degrees %.0f and %.0f", smallerDegree, largerDegree);
    }

    String reason() {
        return "Typically its ends have " + degrees() + ", share " + counted(triangles, "neighbour") + " and lie on "
                + counted(fourCycles, "chordless 4-cycle") + ".";
    }

    private static String counted(double count, String noun) {
        return count == 0 ? "no " + noun : String.format(Locale.ROOT, "%,.0f %s%s", count, noun, count == 1 ? "" : "s");
    }
}
