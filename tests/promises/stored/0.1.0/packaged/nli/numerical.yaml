# Numerical reasoning. docs/nli.md describes this form.
# {quantity} becomes "more than 40", "less than 40" or "40". The hypothesis is the same sentence
# with another quantity, and its label is computed. For that label to hold, the sentence must assert
# the quantity, of one definite subject and time.
name: numerical
inference: numerical reasoning

# Of seven fillers, the first four are Lex1 and the last three are Lex2.
fillers:
  period: [last year, in March, during the winter, over the holidays, last summer, in October, during the spring]
  shop: [the shop, our store, plural: the traders, the wholesaler, the supermarket, plural: the partners, the dealer]
  traded: [sold, ordered, imported, delivered, bought, exported, returned]
  goods: [lamps, umbrellas, notebooks, kettles, blankets, candles, mirrors]
  host: [the museum, the college, plural: the organisers, our club, the theatre, plural: the guides, the gallery]
  received: [welcomed, invited, registered, interviewed, admitted, surveyed, photographed]
  guests: [visitors, students, teachers, volunteers, tourists, musicians, families]
  grower: [the farm, my uncle, plural: the gardeners, the nursery, the council, plural: the rangers, the estate]
  tended: [planted, watered, pruned, labelled, measured, moved, fertilised]
  plants: [apple trees, rose bushes, vines, oaks, shrubs, saplings, willows]
  office: [the agency, the ministry, plural: the clerks, our department, the embassy, plural: the auditors, the bank]
  handled: [reviewed, approved, received, scanned, filed, checked, processed]
  papers: [applications, contracts, invoices, reports, claims, forms, requests]
  maker: [the factory, the workshop, plural: the mechanics, our crew, the company, plural: the engineers, the contractor]
  worked: [repaired, built, tested, painted, assembled, inspected, cleaned]
  machines: [bicycles, engines, pumps, trailers, generators, scooters, boilers]

templates:
  - {id: S1, grade: simple, premise: "{shop} {traded} {quantity} {goods} {period}."}
  - {id: S2, grade: simple, premise: "{period}, {host} {received} {quantity} {guests}."}
  - {id: S3, grade: simple, premise: "{grower} {tended} {quantity} {plants} along the river {period}."}
  - {id: S4, grade: simple, premise: "In total, {office} {handled} {quantity} {papers} {period}."}
  - {id: S5, grade: simple, premise: "{maker} {maker:has|have} {worked} {quantity} {machines} since the merger."}
  - {id: S6, grade: simple, premise: "Altogether, {quantity} {goods} were {traded} by {shop} {period}."}
  - {id: S7, grade: simple, premise: "So far this season, {host} {host:has|have} {received} {quantity} {guests}."}
  - {id: S8, grade: simple, premise: "With the new equipment, {maker} {worked} {quantity} {machines} {period}."}

  - {id: M1, grade: medium, premise: "The accounts show that {shop} {traded} {quantity} {goods} {period}."}
  - {id: M2, grade: medium, premise: "While the main hall was being painted {period}, {host} {received} {quantity} {guests}."}
  - {id: M3, grade: medium, premise: "{grower}, who {grower:has|have} land near the coast, {tended} {quantity} {plants} {period}.",
     slots: {grower: [my uncle, plural: the gardeners, the farmer, our neighbour, plural: the rangers, the forester, my grandmother]}}
  - {id: M4, grade: medium, premise: "After the new rules took effect {period}, {office} {handled} {quantity} {papers} in the first week."}
  - {id: M5, grade: medium, premise: "{maker} {worked} {quantity} {machines} {period}, and the owners published the figures in a newsletter."}
  - {id: M6, grade: medium, premise: "Since the bridge reopened, {shop} {shop:has|have} {traded} {quantity} {goods} in all."}
  - {id: M7, grade: medium, premise: "The weather was mild {period}, and {grower} {tended} {quantity} {plants} in that time."}
  - {id: M8, grade: medium, premise: "The director confirmed that {quantity} {papers} were {handled} by {office} {period}."}

  - {id: C1, grade: complex,
     premise: "The accountant who examined the books has confirmed that {shop} {traded} {quantity} {goods} {period}, while the town was recovering from the flood."}
  - {id: C2, grade: complex,
     premise: "While the road that leads to the station was being widened {period}, {host} {received} {quantity} {guests}, and the local paper printed a story about it."}
  - {id: C3, grade: complex,
     premise: "The records, which a retired surveyor keeps in the village hall, show that {grower} {tended} {quantity} {plants} {period}, when the soil was unusually soft."}
  - {id: C4, grade: complex,
     premise: "After the court ruled that the old procedure was too slow, {office} {handled} {quantity} {papers} {period}, as the summary that appeared this week makes clear."}
  - {id: C5, grade: complex,
     premise: "When the inspectors who visit the site each year asked for the figures, they learned that {maker} had {worked} {quantity} {machines} {period}."}
  - {id: C6, grade: complex,
     premise: "Since the mayor announced that the market would move to the square, {shop} {shop:has|have} {traded} {quantity} {goods}, and the cafes that line the street have stayed open late."}
  - {id: C7, grade: complex,
     premise: "The report that the trustees discussed on Monday reveals that {host} {received} {quantity} {guests} {period}, while the building was still covered in scaffolding."}
  - {id: C8, grade: complex,
     premise: "Prices rose and the staff worked long shifts {period}, and the ledger that the manager keeps shows that {quantity} {machines} were {worked} by {maker} in that time."}
