package dev.kith.registry;

import java.util.List;
import java.util.stream.Stream;

/** The jobs of all registries together. */
public final class Families {
    /** Those on nodes and on relationships, which have stats and write beside stream. */
    public static final List<Family<?>> WITH_MODES = Stream.concat(
                    Registry.ALL.stream(), RelationshipRegistry.ALL.stream())
            .toList();

    /** Every job that has methods. */
    public static final List<Family<?>> ALL = Stream.concat(WITH_MODES.stream(), Stream.of(SubgraphRegistry.EMBED))
            .toList();

    private Families() {}
}
