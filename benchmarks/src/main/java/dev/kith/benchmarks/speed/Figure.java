package dev.kith.benchmarks.speed;

/** A measure of the result that Kith may not give up for its speed. */
enum Figure {
    MODULARITY("modularity"),
    MODULARITY_IN_FULL("modularity"),
    COST("mean distance to centroid");

    private final String title;

    Figure(String title) {
        this.title = title;
    }

    String title() {
        return title;
    }

    boolean isGoodEnough(double gds, double kith) {
        return switch (this) {
            case MODULARITY -> kith >= 0.995 * gds;
            case MODULARITY_IN_FULL -> kith >= gds;
            case COST -> kith <= gds;
        };
    }
}
