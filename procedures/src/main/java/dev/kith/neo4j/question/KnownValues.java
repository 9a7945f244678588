package dev.kith.neo4j.question;

import dev.kith.analysis.evaluation.Amounts;
import dev.kith.analysis.evaluation.Classes;
import dev.kith.analysis.evaluation.Experiment;
import dev.kith.analysis.evaluation.Items;
import dev.kith.graph.Categories;
import dev.kith.graph.Relationships;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Words;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.projection.EqualValues;
import dev.kith.neo4j.projection.PropertyReader;
import dev.kith.neo4j.projection.StoredRelationships;
import dev.kith.neo4j.value.Moment;
import dev.kith.neo4j.value.StoredValues;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what an evaluation is to predict: a property of nodes or of relationships, or the relationships' type. */
final class KnownValues {
    enum Elements {
        NODES,
        RELATIONSHIPS
    }

    static final Parameter<Elements> ELEMENTS = Parameter.choice("elements", Elements.class)
            .withDefault(Elements.NODES)
            .describedAs("Whose values to predict. A relationship is described by the vectors of its two ends.");

    private static final int BYTES_PER_VALUE = 48;

    private final Inquiry inquiry;
    private final boolean ofNodes;

    /** Nothing for the type. */
    private final Optional<String> property;

    private final String subject;
    private @Nullable Relationships relationships;

    /** Refuses, before the graph is read, a property that is unknown or that the embedding would see. */
    KnownValues(Inquiry inquiry, Parameter<String> key, boolean allowsType) {
        this.inquiry = inquiry;
        Config config = inquiry.config();
        ofNodes = config.get(ELEMENTS) == Elements.NODES;
        property = allowsType && !ofNodes ? config.find(key) : Optional.of(config.get(key));
        subject = property.map(name -> key.name() + " " + Words.show(name)).orElse("The relationship type");
        if (ofNodes) {
            requireOnNodes(property.stream().toList(), inquiry);

        } else {
            property.ifPresent(
                    name -> inquiry.source().requireRelationshipIds(subject + " is read from stored relationships"));
            Tokens.requireProperties(property.stream().toList(), inquiry.call().transaction);
        }
        Config projection = inquiry.source().selection().config();
        List<String> seen = ofNodes
                ? CommonKeys.propertiesRead(config)
                : Stream.of(Keys.WEIGHT_PROPERTY, Keys.TIME_PROPERTY)
                        .flatMap(read -> projection.find(read).stream())
                        .toList();
        if (property.filter(seen::contains).isPresent()) {
            throw new KithException(
                    "%s is also an input of the embedding, which would then be told the answers. Take it out of %s.",
                    subject, ofNodes ? "featureProperties or embeddingProperty" : "the projection");
        }
    }

    /** Refuses a property that no node has. */
    static void requireOnNodes(List<String> properties, Inquiry inquiry) {
        properties.forEach(property -> PropertyReader.sample(property, inquiry.source()));
    }

    Items items(Input input) {
        return ofNodes
                ? new Items.Nodes(input.graph().nodeCount())
                : new Items.Links(relationships(input).edges());
    }

    Classes classes(Input input) {
        if (property.isEmpty()) {
            Relationships typed = relationships(input);
            return Classes.of(new Categories(typed.types(), List.copyOf(typed.typeNames())), subject);
        }
        return Classes.of(EqualValues.of(values(input), inquiry.call()), subject);
    }

    Amounts amounts(Input input) {
        @Nullable Object[] values = values(input);
        double[] numbers = new double[values.length];
        for (int item = 0; item < values.length; item++) {
            inquiry.job().checkEvery(item);
            Object value = values[item];
            numbers[item] = value instanceof Number number ? number.doubleValue() : Double.NaN;
            if (value != null && !Float.isFinite((float) numbers[item])) {
                throw new KithException(
                        "%s of the %s is %s. It must be a finite number below 3e38, or missing.",
                        subject,
                        ofNodes
                                ? "node with id "
                                        + inquiry.source().nodes().ids().idOf(item)
                                : "relationship with id " + relationships(input).ids()[item],
                        StoredValues.describeNonNumber(value));
            }
        }
        subtractOriginIfRounded(numbers, values);
        return new Amounts(numbers, subject);
    }

    /** Keeps the differences between integers beyond 2⁵³. No figure of a regression depends on the origin. */
    private static void subtractOriginIfRounded(double[] numbers, @Nullable Object[] values) {
        IntUnaryOperator roundingError =
                item -> values[item] instanceof Number number ? Moment.getRoundingError(number) : 0;
        if (IntStream.range(0, values.length).map(roundingError).anyMatch(error -> error != 0)) {
            double origin =
                    Arrays.stream(numbers).filter(Double::isFinite).min().orElseThrow();
            Arrays.setAll(numbers, item -> numbers[item] - origin + roundingError.applyAsInt(item));
        }
    }

    private @Nullable Object[] values(Input input) {
        String name = property.orElseThrow();
        Call call = inquiry.call();
        if (ofNodes) {
            return PropertyReader.values(name, inquiry.source());
        }
        long[] ids = relationships(input).ids();
        call.reserveMore((long) BYTES_PER_VALUE * ids.length);
        call.job.phase("reading " + name);
        StoredRelationships stored = new StoredRelationships(call, ids, new int[0]);
        @Nullable Object[] values = new Object[ids.length];
        stored.read(stored.all(), (item, relationship, reader) -> {
            Object value = relationship.getProperty(name, null);
            if (value != null && StoredValues.bytes(value) > BYTES_PER_VALUE) {
                call.reservation.grow(StoredValues.bytes(value) - BYTES_PER_VALUE);
            }
            values[item] = value;
        });
        return values;
    }

    private Relationships relationships(Input input) {
        if (relationships == null) {
            relationships = input.relationships();
            inquiry.call().reserveMore(Experiment.bytes(relationships.ids().length));
        }
        return relationships;
    }
}
