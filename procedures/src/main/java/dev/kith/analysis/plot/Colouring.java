package dev.kith.analysis.plot;

/** What a property makes the points of a picture look like, and the legend that explains it. */
interface Colouring {
    /** {@link Mark#MISSING} for a point without a value. */
    Mark mark(int point);

    /** Without the heading and the entry for missing values. */
    void explain(Legend legend);
}
