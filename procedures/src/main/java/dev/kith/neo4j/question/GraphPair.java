package dev.kith.neo4j.question;

import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Size;
import dev.kith.model.Model;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.projection.FeatureReader;
import dev.kith.neo4j.projection.LoadedInput;
import dev.kith.neo4j.projection.Source;
import dev.kith.runtime.KithException;
import java.util.function.BiConsumer;
import java.util.function.ToLongBiFunction;

/** Two graphs that one call holds at once, with the same features. They may be one and the same. */
record GraphPair(LoadedInput a, LoadedInput b) {
    /**
     * Instead of {@link Inquiry#load}.
     *
     * @param bytes an upper bound on what the answer takes beside both inputs; it is reserved before anything is read
     */
    static GraphPair load(Inquiry inquiry, Source second, ToLongBiFunction<Size, Size> bytes) {
        Source first = inquiry.source();
        if (first.equals(second)) {
            LoadedInput only = inquiry.load(size -> bytes.applyAsLong(size, size));
            return new GraphPair(only, only);
        }
        Config config = inquiry.config();
        Call call = inquiry.call();
        FeatureReader ofA = new FeatureReader(config.get(CommonKeys.FEATURE_PROPERTIES), first);
        FeatureReader ofB = new FeatureReader(config.get(CommonKeys.FEATURE_PROPERTIES), second);
        BiConsumer<Size, Size> reserve = (a, b) -> {
            long work = bytes.applyAsLong(a.withFeatureWidth(ofA.width()), b.withFeatureWidth(ofB.width()));
            long besideFirst = Math.max(second.loadingBytes(b), second.residentBytes(b) + ofB.bytes(b.nodes()) + work);
            call.reserve(Math.max(first.loadingBytes(a), first.residentBytes(a) + ofA.bytes(a.nodes()) + besideFirst));
        };
        Size leastOfB = second.leastSize();
        reserve.accept(first.leastSize(), leastOfB);
        requireNodes(first, "first");
        requireNodes(second, "second");

        // The first graph's model holds the scale of its dates, which must serve the second too.
        Model model = Model.blank();
        LoadedInput a = LoadedInput.read(first, ofA, config, model, size -> reserve.accept(size, leastOfB));
        Size sizeOfA = Size.of(a.graph(), call.job.threads());
        LoadedInput b =
                LoadedInput.read(second, ofB, config, Model.read(model.text()), size -> reserve.accept(sizeOfA, size));
        if (!a.features().names().equals(b.features().names())) {
            throw new KithException(
                    "The featureProperties differ in shape: they have %d values in the first graph and %d in the second."
                            + " Give each property one length in both.",
                    a.features().width(), b.features().width());
        }
        return new GraphPair(a, b);
    }

    private static void requireNodes(Source source, String which) {
        if (source.nodes().count() == 0) {
            throw new KithException("The %s graph has no nodes. Check its nodeLabels.", which);
        }
    }
}
