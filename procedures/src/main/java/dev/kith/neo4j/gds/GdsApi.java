package dev.kith.neo4j.gds;

import dev.kith.runtime.KithException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The parts of GDS that Kith calls, found by name. Neo4j loads every class of a plugin at start, and would warn of one
 * that names a missing type. And GDS promises no stable Java interface, so all parts are found before any is used.
 */
final class GdsApi {
    private static final String SUPPORTED_VERSIONS = "2.26 to 2026.11";
    private static final String PACKAGE = "org.neo4j.gds.";
    private static final String CATALOG = "core.loading.GraphStoreCatalog";

    /** Cached by {@link #get}. Tests set it to stand-in classes. */
    static volatile @Nullable GdsApi installed;

    /** Has the shape of GDS's own consumer of relationships: it gives true to go on. */
    interface ArcVisitor {
        boolean visit(long source, long target, double weight);
    }

    /** A method of GDS. A static one is called with a null receiver. */
    record Member(Method method) {
        /** Looks up a method of this one's return type, whose own name may vary by GDS version. */
        Member findOnResult(String name, Class<?>... parameters) throws NoSuchMethodException {
            return member(method.getReturnType(), name, parameters);
        }

        <T> T call(Class<T> result, @Nullable Object receiver, Object... arguments) {
            Object value = callForNullable(receiver, arguments);
            if (!result.isInstance(value)) {
                throw incompatible(method + " gave no " + result.getSimpleName());
            }
            return result.cast(value);
        }

        List<Object> callForList(@Nullable Object receiver, Object... arguments) {
            Collection<?> items = call(Collection.class, receiver, arguments);
            return List.copyOf(items);
        }

        @Nullable
        Object callForNullable(@Nullable Object receiver, Object... arguments) {
            try {
                return method.invoke(receiver, arguments);
            } catch (InvocationTargetException failure) {
                // It may come from a visitor, as the end of a terminated transaction does.
                if (failure.getCause() instanceof RuntimeException unchecked) {
                    throw unchecked;
                }
                if (failure.getCause() instanceof Error error) {
                    throw error;
                }
                throw new IllegalStateException(failure);
            } catch (IllegalAccessException | IllegalArgumentException changed) {
                throw incompatible(method + ": " + changed);
            }
        }
    }

    final Member databaseId;
    final Member entriesOfUser;
    final Member entryConfig;
    final Member entryStore;
    final Member graphName;
    final Member elementName;

    final Member nodes;
    final Member idTranslator;
    final Member nodeCount;
    final Member labelCount;
    final Member storeId;
    final Member labels;
    final Member labelsOfNode;

    final Member propertyKeys;
    final Member labelHasProperty;
    final Member property;
    final Member propertyValues;
    final Member valueOfNode;
    final Member addProperty;
    final Member removeProperty;
    final Member hugeLongs;
    final Member hugeArrays;
    final Member longValues;
    final Member arrayValues;

    final Member types;
    final Member arcCount;
    final Member weightKeys;
    final Member weights;
    final Member weightSchema;
    final Member aggregation;
    final Member schema;
    final Member relationshipSchema;
    final Member isUndirected;
    final Member graphOfType;
    final Member concurrentCopy;
    final Member forEachArc;

    private final ClassLoader loader;
    private final Class<?> consumerType;
    private final MethodHandle visitArc;

    private GdsApi(ClassLoader loader) throws ReflectiveOperationException {
        this.loader = loader;
        Class<?> catalog = type(CATALOG);
        Class<?> entry = type("core.loading.GraphStoreCatalogEntry");
        Class<?> database = type("api.DatabaseId");
        databaseId = member(database, "of", String.class);
        entriesOfUser = member(catalog, "getGraphStores", String.class, database);
        entryConfig = member(entry, "config");
        entryStore = member(entry, "graphStore");
        graphName = member(type("config.GraphProjectConfig"), "graphName");
        elementName = member(type("ElementIdentifier"), "name");

        Class<?> store = type("api.GraphStore");
        Class<?> label = type("NodeLabel");
        // nodes() returns api.IdMap, from GDS 2026.07 api.nodes.IdMap, and from 2026.11 a NodeStore without original
        // ids.
        nodes = member(store, "nodes");
        boolean hasTranslator = Arrays.stream(store.getMethods())
                .anyMatch(method -> method.getName().equals("nodeTranslator"));
        idTranslator = hasTranslator ? member(store, "nodeTranslator") : nodes;
        nodeCount = member(store, "nodeCount");
        labelCount = nodes.findOnResult("nodeCount", label);
        storeId = idTranslator.findOnResult("toOriginalNodeId", long.class);
        labels = member(store, "nodeLabels");
        labelsOfNode = nodes.findOnResult("nodeLabels", long.class);

        Class<?> values = type("api.properties.nodes.NodePropertyValues");
        Class<?> adapter = type("api.properties.nodes.NodePropertyValuesAdapter");
        Class<?> longs = type("collections.ha.HugeLongArray");
        Class<?> arrays = type("collections.ha.HugeObjectArray");
        propertyKeys = member(store, "nodePropertyKeys");
        labelHasProperty = member(store, "hasNodeProperty", label, String.class);
        property = member(store, "nodeProperty", String.class);
        propertyValues = property.findOnResult("values");
        // Also gives a vector-typed property as a float[] or double[].
        valueOfNode = member(values, "getObject", long.class);
        addProperty = member(store, "addNodeProperty", Set.class, String.class, values);
        removeProperty = member(store, "removeNodeProperty", String.class);
        hugeLongs = member(longs, "of", long[].class);
        hugeArrays = member(arrays, "of", Object[].class);
        longValues = member(adapter, "adapt", longs);
        arrayValues = member(adapter, "adapt", arrays);

        Class<?> relationshipType = type("RelationshipType");
        consumerType = type("api.properties.relationships.RelationshipWithPropertyConsumer");
        types = member(store, "relationshipTypes");
        arcCount = member(store, "relationshipCount", relationshipType);
        weightKeys = member(store, "relationshipPropertyKeys", relationshipType);
        weights = member(store, "relationshipPropertyValues", relationshipType, String.class);
        weightSchema = weights.findOnResult("propertySchema");
        aggregation = weightSchema.findOnResult("aggregation");
        schema = member(store, "schema");
        relationshipSchema = schema.findOnResult("relationshipSchema");
        isUndirected = relationshipSchema.findOnResult("isUndirected", relationshipType);
        graphOfType = member(store, "getGraph", relationshipType, Optional.class);
        concurrentCopy = graphOfType.findOnResult("concurrentCopy");
        forEachArc = graphOfType.findOnResult("forEachRelationship", long.class, double.class, consumerType);
        Method accept = consumerType.getMethod("accept", long.class, long.class, double.class);
        visitArc = MethodHandles.lookup()
                .findVirtual(
                        ArcVisitor.class,
                        "visit",
                        MethodType.methodType(accept.getReturnType(), accept.getParameterTypes()));
    }

    /** The GDS of this server, or a refusal. */
    static GdsApi get() {
        GdsApi api = installed;
        if (api == null) {
            api = find(GdsApi.class.getClassLoader());
            installed = api;
        }
        return api;
    }

    static GdsApi find(ClassLoader loader) {
        try {
            return new GdsApi(loader);
        } catch (ReflectiveOperationException | LinkageError missing) {
            if (has(loader, CATALOG) || has(loader, "BuildInfoProperties")) {
                throw incompatible(missing.toString());
            }
            throw new KithException("gdsGraph needs the Graph Data Science plugin, which this server does not have."
                    + " Install it, or leave gdsGraph out: Kith reads the database itself, as in"
                    + " {nodeLabels: ['Person']}.");
        }
    }

    /** The argument for {@link #forEachArc}. */
    Object consumer(ArcVisitor visitor) {
        return MethodHandleProxies.asInterfaceInstance(consumerType, visitArc.bindTo(visitor));
    }

    private Class<?> type(String name) throws ClassNotFoundException {
        return Class.forName(PACKAGE + name, false, loader);
    }

    private static boolean has(ClassLoader loader, String name) {
        return loader.getResource((PACKAGE + name).replace('.', '/') + ".class") != null;
    }

    private static Member member(Class<?> owner, String name, Class<?>... parameters) throws NoSuchMethodException {
        return new Member(owner.getMethod(name, parameters));
    }

    private static KithException incompatible(String detail) {
        return new KithException(
                "Kith cannot read the graphs of this version of GDS (%s). It is made for GDS %s. Install one of those, or"
                        + " leave gdsGraph out and exchange results through properties in the database.",
                detail, SUPPORTED_VERSIONS);
    }
}
