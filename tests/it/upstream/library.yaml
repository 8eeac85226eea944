openapi: 3.0.3
info: { title: Library, version: "1" }
servers: [{ url: "https://library.example.com/v1" }]
paths:
  /books:
    get:
      operationId: listBooks
      summary: List books
      parameters:
        - { name: "filter[author]", in: query, schema: { type: string } }
        - { name: tags, in: query, explode: false, schema: { type: array, items: { type: string } } }
        - { name: sort, in: query, style: deepObject, schema: { type: object } }
        - { name: page, in: query, schema: { type: object, properties: { size: { type: integer } } } }
        - { name: lent, in: query, schema: { type: string, enum: [yes, no] } }
        - { name: X-Branch, in: header, schema: { type: string } }
        - { name: X-Api-Key, in: header, required: true, schema: { type: string } }
        - { name: theme, in: cookie, schema: { type: string } }
      responses: { 200: { description: The books. } }
    put:
      operationId: shelveBooks
      requestBody:
        required: true
        content: { application/json: { schema: { type: array, items: { type: integer } } } }
  /books/{id}:
    parameters: [{ $ref: "#/components/parameters/Id" }]
    put:
      operationId: replaceBook
      summary: Replace a book. Its loans are kept.
      requestBody: { $ref: "#/components/requestBodies/Book" }
    delete: { summary: "Withdraw {{ 7 * 7 }} {% a book" }
    trace: { operationId: traceBook }
  /books/{id}/cover:
    put:
      operationId: uploadCover
      requestBody: { content: { multipart/form-data: { schema: { type: object } } } }
  /comments:
    post:
      operationId: addComment
      requestBody:
        content: { application/json: { schema: { $ref: "#/components/schemas/Comment" } } }
  /fines:
    post:
      operationId: payFine
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
                - { type: object, properties: { card: { type: string } }, required: [card] }
                - { type: object, properties: { cash: { type: array } }, required: [cash] }
  /loans:
    post:
      operationId: lend
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema:
              properties:
                reader: { type: string }
                days: { type: integer, minimum: 0, exclusiveMinimum: true, maximum: 18446744073709552000 }
                notes: { type: object }
            encoding: { notes: { style: deepObject, explode: true } }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: x-api-key }
  parameters:
    Id: { name: id, in: path, required: true, schema: { type: string } }
  requestBodies:
    Book:
      content:
        application/xml: { schema: { $ref: "#/components/schemas/Book" } }
        application/json: { schema: { $ref: "#/components/schemas/Book" } }
  schemas:
    Item:
      type: object
      properties:
        id: { type: integer }
        added: { type: string, readOnly: true }
      required: [added]
    Book:
      allOf:
        - $ref: "#/components/schemas/Item"
        - properties:
            title: { type: string, description: "As printed: « L’Étranger »" }
            due: { type: string, nullable: true }
            state: { type: string, enum: [new, worn], nullable: true }
          required: [title]
    Comment:
      type: object
      properties:
        text: { type: string, pattern: "\\S" }
        parent: { nullable: true, allOf: [{ $ref: "#/components/schemas/Comment" }] }
      required: [text]
