package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each mistake gets its cause and its fix, and changes nothing. */
class RefusalTest {
    @BeforeAll
    static void load() {
        Database.loadKarate();
        rows("MATCH (n:Member) SET n.name = 'member ' + n.id, n.age = 20 + n.id % 5, n.scores = range(0, n.id % 2)");
        rows("MATCH (n {id: 0}) SET n.badge = 1 CREATE (:Visitor {id: 99, ticket: 1})");
        rows("MATCH ()-[r]->() SET r.year = 2020, r.note = 'old friends'");
        rows("CALL kith.graph.project('club', {nodeLabels: 'Member', nodeProperties: 'age'})");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {nodeLabel: 'Member'}                    | no key 'nodeLabel'             | Did you mean 'nodeLabels'?
            {nodeLabels: 'Membr'}                    | no label 'Membr'               | Did you mean 'Member'?
            {nodeLabels: ['Member', 'visitor']}      | no label 'visitor'             | Did you mean 'Visitor'?
            {nodeLabels: []}                         | nodeLabels is an empty list    | Leave it out
            {nodeLabels: ['Member', null]}           | but is [Member, null]          | nodeLabels must be a name
            {nodeLabels: 'Visitor'}                  | no relationships               | both ends
            {relationshipTypes: 'KNOW'}              | no relationship type 'KNOW'    | Did you mean 'KNOWS'?
            {orientation: 'BOTH'}                    | but is 'BOTH'                  | 'undirected', 'natural', 'reverse'
            {relationshipWeightProperty: 'wieght'}   | no property 'wieght'           | Did you mean 'weight'?
            {relationshipWeightProperty: 'age', defaultWeight: 1} | No selected relationship has | Check relationshipWeightProperty
            {relationshipWeightProperty: 'weight', defaultWeight: -1} | but is -1     | a number from 0
            {defaultWeight: 1}                       | without relationshipWeightProperty | Add that
            {until: 2020}                            | without relationshipTimeProperty | Add that
            {relationshipTimeProperty: 'yaer'}       | no property 'yaer'             | Did you mean 'year'?
            {relationshipTimeProperty: 'note'}       | is 'old friends'               | a number, a date or a datetime
            {relationshipTimeProperty: 'age'}        | 'age' is missing               | Set it
            {relationshipTimeProperty: 'year', from: 2, until: 2} | from (2)          | must be before until
            {relationshipTimeProperty: 'year', from: date()} | a number has no unit of time | if they are epoch milliseconds
            {nodeKeyProperty: 'badge'}               | has no 'badge'                 | Set it
            {nodeKeyProperty: 'age', nodeLabels: 'Member'} | must be unique           | Use another
            {nodeProperties: 'scroes'}               | no property 'scroes'           | Did you mean 'scores'?
            {gdsGraph: 'club'}                       | needs the Graph Data Science plugin | leave gdsGraph out
            {kind: 'role'}                           | no key 'kind'                  | the second argument
            {concurrency: 0}                         | but is 0                       | an integer from 1
            'clubb'                                  | no graph named 'clubb'         | Did you mean 'club'?
            null                                     | but is null                    | pass {}
            ['Member']                               | but is [Member]                | {nodeLabels:
            """)
    void aBadGraph(String graph, String cause, String fix) {
        assertRefused("CALL kith.embed.write(" + graph + ", {writeProperty: 'result', commit: 'batches'})", cause, fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed | embedingDimension: 8             | no key 'embedingDimension'     | Did you mean 'embeddingDimension'?
            embed | method: 'node2vek'               | no method 'node2vek'           | Did you mean 'node2vec'?
            embed | method: 'leiden'                 | no method 'leiden'             | kith.communities
            embed | method: 'fastRP', kind: 'role'   | fastRP is a community method   | Leave one of them out
            communities | resolution: 2              | no key 'resolution'            | Did you mean 'gamma'?
            communities | method: 'kmeans', resolution: 2 | calls it 'gamma' | It belongs to leiden
            communities | method: 'Louvain'          | no method 'Louvain'            | Did you mean 'leiden'?
            embed | method: 'louvain'                | Did you mean 'leiden'          | kith.communities
            communities | consecutiveIds: true       | It is not needed               | numbered from 0
            embed | writeConcurrency: 2              | no key 'writeConcurrency'      | Did you mean 'concurrency'?
            embed | kind: 'roles'                    | but is 'roles'                 | 'community', 'role'
            roles | kind: 'community'                | kith.roles has no community method | kith.communities
            embed | walkLength: 5                    | no key 'walkLength'            | deepWalk, node2vec
            embed | method: 'orbits', embeddingDimension: 8 | orbits has no key       | keys of orbits: raw
            embed | embeddingDimension: 0            | but is 0                       | an integer from 1 to
            embed | embeddingDimension: 8.5          | but is 8.5                     | an integer from 1 to
            embed | embeddingDimension: 4294967304   | but is 4294967304              | an integer from 1 to
            embed | embeddingDimension: 8, EMBEDDINGDIMENSION: 9 | given twice        | Remove one
            embed | relationshipWeightProperty: 'weight' | no key                     | belongs in the projection
            embed | mutateProperty: 'x'              | no key 'mutateProperty'        | kith.embed.mutate
            embed | commit: 'later'                  | but is 'later'                 | 'auto', 'caller', 'batches'
            embed | targetLabels: 'Membr'            | no label 'Membr'               | Did you mean 'Member'?
            embed | targetLabels: 'Visitor'          | No node of the graph           | nodeLabels
            embed | targetLabels: []                 | targetLabels is an empty list  | Leave it out
            embed | targetNodes: ['member 3']        | does not hold the target       | targetNodes
            embed | targetNodes: [-5]                | does not hold the target       | targetNodes
            roles | featureProperties: 'scroes'      | no property 'scroes'           | Did you mean 'scores'?
            roles | featureProperties: 'ticket'      | No node of the graph has       | nodeLabels
            roles | featureProperties: 'badge'       | is missing                     | Set it on every node
            roles | featureProperties: 'name'        | is the text 'member            | toFloat
            roles | featureProperties: 'scores'      | on another node                | the same length
            roles | featureProperties: 'result'      | reads the property 'result'    | Choose another
            roles | method: 'exact', seedProperty: 'result' | reads the property 'result' | Choose another
            roles | method: 'glrd', alternativeProperty: 'result' | reads the property 'result' | Choose another
            roles | membershipProperty: 'result'     | membershipProperty is 'result' | another name
            communities | membershipProperty: 'x'    | no key 'membershipProperty'    | Only soft methods
            communities | gamma: 0.0 / 0.0           | but is NaN                     | a number from
            communities | method: 'kmeans', embeddingProperty: 'scroes' | no property | Did you mean 'scores'?
            """)
    void aBadConfiguration(String job, String keys, String cause, String fix) {
        for (String graph : List.of("{nodeLabels: 'Member'}", "'club'")) {
            assertRefused(
                    "CALL kith." + job + ".write(" + graph + ", {writeProperty: 'result', " + keys + "})", cause, fix);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            embed.write({})                                      | writeProperty is required | a name in quotes
            embed.stream({}, {writeProperty: 'x'})               | not to stream            | kith.embed.write
            embed.mutate({}, {mutateProperty: 'x'})              | lasts for one call       | kith.graph.project
            embed.estimate({}, {targetLabels: 'Membr'})          | no label 'Membr'         | Did you mean 'Member'?
            roles.write({nodeKeyProperty: 'id'}, {writeProperty: 'id'}) | reads the property 'id' | Choose another
            graph.project(' ')                                   | The graph's name         | a name in quotes
            graph.project('new', {nodeLabels: 'Membr'})          | no label 'Membr'         | Did you mean 'Member'?
            graph.project('new', {relationshipWeightProperty: 'note'}) | the text 'old friends' | toFloat
            graph.nodeProperties.stream('club', 'aeg')           | has no property 'aeg'    | Did you mean 'age'?
            graph.nodeProperties.drop('club', ['age', 'aeg'])    | has no property 'aeg'    | Did you mean 'age'?
            graph.nodeProperties.write('club', [])               | an empty list            | age
            graph.nodeProperties.write('club', 'age', {comit: 'caller'}) | no key 'comit'   | Did you mean 'commit'?
            help('liden')                                        | no method 'liden'        | Did you mean 'leiden'?
            help('comunities')                                   | 'comunities'             | Did you mean 'communities'?
            """)
    void aBadCall(String call, String cause, String fix) {
        assertRefused("CALL kith." + call, cause, fix);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            null      | is missing     | defaultWeight
            -2        | is -2          | 0 or more
            1.0 / 0.0 | is Infinity    | finite number
            0.0 / 0.0 | is NaN         | finite number
            '3'       | is the text '3' | toFloat
            [1, 2]    | is [1, 2]      | finite number
            true      | is true        | finite number
            """)
    void aBadWeight(String weight, String cause, String fix) {
        rows("MATCH ()-[r]->() SET r.cost = 1");
        String relationship =
                (String) value("MATCH ({id: 32})-[r]-({id: 33}) SET r.cost = " + weight + " RETURN elementId(r)");

        assertRefused(
                "CALL kith.communities.write({relationshipWeightProperty: 'cost'}, {writeProperty: 'result', commit: 'batches'})",
                "'cost'",
                relationship,
                cause,
                fix);
    }
}
