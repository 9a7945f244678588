name: kith

services:
  neo4j:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD to eight or more characters, without a slash}
      # Kith works on the heap, of which the image gives only 512 MB.
      NEO4J_server_memory_heap_max__size: ${NEO4J_HEAP:-2g}
    volumes:
      - data:/data

volumes:
  data:
