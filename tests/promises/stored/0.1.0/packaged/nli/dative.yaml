# Dative alternation: "gave him a key" and "gave a key to him". docs/nli.md describes this form.
name: dative
inference: dative alternation
# "did not give him a key" does not entail "did not give a key", so negation is kept out.
affirmative: true

hypotheses:
  - {name: alternated, replace: "{recipient} {theme}", with: "{theme} {to} {recipient}", label: entailment}
  - {name: no recipient, replace: "{recipient} {theme}", with: "{theme}", label: entailment}
  # The published convention: without a theme, the recipient is read as the thing given.
  - {name: no theme, replace: "{recipient} {theme}", with: "{recipient}", label: contradiction}

# Of seven fillers, the first four are Lex1 and the last three are Lex2.
fillers:
  to: [to]
  giver: [the baker, my aunt, plural: the twins, our landlord, the librarian, plural: my cousins, the coach]
  recipient: [the new tenant, us, the students, your sister, the visitors, me, an old friend]
  when: [on Monday, last week, after lunch, before the holidays, on Friday, in the spring, at the weekend]
  post: [a postcard, a long letter, the spare keys, two concert tickets, a seed catalogue, the signed forms, a birthday card]
  parcel: [a box of pears, a crate of books, some fresh flowers, a jar of honey, a set of plates, a sack of potatoes, some warm blankets]
  favour: [a discount, a free lesson, a small reward, a place to stay, a ride home, a share of the profits, a full refund]
  tool: [a ladder, a bicycle, an umbrella, a sewing machine, a tent, a wheelbarrow, some garden chairs]
  prize: [a special prize, a medal, a scholarship, an engraved cup, a trophy, a cash bonus, a certificate]
  purchase: [a pizza, a new kettle, an atlas, a pair of boots, a lemon cake, a desk lamp, some sandwiches]
  woodwork: [a bookcase, a garden shed, a bench, a kitchen table, a wardrobe, a small boat, some shelves]
  knitwear: [a scarf, a woollen hat, some mittens, a cardigan, a shawl, a striped sweater, some thick socks]
  weather: [cold, wet, windy, foggy, stormy, chilly, gloomy]
  event: [the concert, the meeting, the match, the festival, the parade, the lecture, the rehearsal]
  town: [Leeds, Toronto, Nairobi, Lisbon, Osaka, Denver, Perth]

# other_verb gives Lex2b its verb: none of these is in a premise.
templates:
  - {id: S1, grade: simple, slots: {theme: post}, other_verb: {sent: mailed},
     premise: "{giver} sent {recipient} {theme} {when}."}
  - {id: S2, grade: simple, slots: {theme: parcel}, other_verb: {brought: shipped},
     premise: "Despite the {weather} weather, {giver} {giver:has|have} brought {recipient} {theme}."}
  - {id: S3, grade: simple, slots: {theme: favour}, other_verb: {offered: promised},
     premise: "After {event}, {giver} offered {recipient} {theme}."}
  - {id: S4, grade: simple, slots: {theme: tool}, other_verb: {lent: loaned},
     premise: "{giver} kindly lent {recipient} {theme} {when}."}
  - {id: S5, grade: simple, slots: {theme: prize}, other_verb: {gave: awarded},
     premise: "{giver} proudly gave {recipient} {theme} during {event}."}
  - {id: S6, grade: simple, slots: {theme: purchase, to: [for]}, other_verb: {bought: ordered},
     premise: "{when}, {giver} bought {recipient} {theme}."}
  - {id: S7, grade: simple, slots: {theme: woodwork, to: [for]}, other_verb: {building: designing},
     premise: "In {town}, {giver} {giver:is|are} building {recipient} {theme}."}
  - {id: S8, grade: simple, slots: {theme: knitwear, to: [for]}, other_verb: {made: knitted},
     premise: "One {weather} evening, {giver} made {recipient} {theme}."}

  - {id: M1, grade: medium, slots: {theme: post}, other_verb: {sent: mailed},
     premise: "As soon as {event} was over, {giver} sent {recipient} {theme}."}
  - {id: M2, grade: medium, slots: {theme: parcel}, other_verb: {brought: shipped},
     premise: "Although the morning was {weather}, {giver} brought {recipient} {theme} from the market."}
  - {id: M3, grade: medium, slots: {theme: favour}, other_verb: {offered: promised},
     premise: "{giver}, who {giver:lives|live} in {town}, offered {recipient} {theme} at the end of the summer."}
  - {id: M4, grade: medium, slots: {theme: tool}, other_verb: {lent: loaned},
     premise: "The shops were closed {when}, so {giver} lent {recipient} {theme} for a few days."}
  - {id: M5, grade: medium, slots: {theme: prize}, other_verb: {gave: awarded},
     premise: "While the crowd was waiting for {event}, {giver} gave {recipient} {theme} with a smile."}
  - {id: M6, grade: medium, slots: {theme: purchase, to: [for]}, other_verb: {bought: ordered},
     premise: "{giver} bought {recipient} {theme} {when}, and the bill was surprisingly small."}
  - {id: M7, grade: medium, slots: {theme: woodwork, to: [for]}, other_verb: {built: designed},
     premise: "Everyone in {town} knows that {giver} built {recipient} {theme} last year."}
  - {id: M8, grade: medium, slots: {theme: knitwear, to: [for]}, other_verb: {making: knitting},
     premise: "Now that the days are {weather}, {giver} {giver:is|are} making {recipient} {theme}."}

  - {id: C1, grade: complex, slots: {theme: post}, other_verb: {sent: mailed},
     premise: "When the office that handles the district's mail finally reopened, {giver}, who {giver:was|were} staying in {town} at the time, sent {recipient} {theme}."}
  - {id: C2, grade: complex, slots: {theme: parcel}, other_verb: {brought: shipped},
     premise: "Although the forecast said that the week would be {weather}, {giver} brought {recipient} {theme} from a farm that lies beyond the river."}
  - {id: C3, grade: complex, slots: {theme: favour}, other_verb: {offered: promised},
     premise: "After the committee announced that {event} would start late, {giver}, who {giver:hates|hate} long delays, offered {recipient} {theme}, and the mood soon improved."}
  - {id: C4, grade: complex, slots: {theme: tool}, other_verb: {lent: loaned},
     premise: "The caretaker, who notices everything that happens in the street, remembers that {giver} lent {recipient} {theme} {when}, while the road was being repaired."}
  - {id: C5, grade: complex, slots: {theme: prize}, other_verb: {gave: awarded},
     premise: "As the people who had come for {event} were leaving the hall, {giver} gave {recipient} {theme}, and then the porter locked the doors."}
  - {id: C6, grade: complex, slots: {theme: purchase, to: [for]}, other_verb: {bought: ordered},
     premise: "Once it became clear that the train from {town} would be late, {giver} bought {recipient} {theme} with the money that was left from the trip."}
  - {id: C7, grade: complex, slots: {theme: woodwork, to: [for]}, other_verb: {built: designed},
     premise: "While the weather stayed {weather} and the harbour remained closed, {giver} built {recipient} {theme} in a workshop that had stood empty for years."}
  - {id: C8, grade: complex, slots: {theme: knitwear, to: [for]}, other_verb: {made: knitted},
     premise: "The neighbours, who met at {event}, were delighted when they learned that {giver} had made {recipient} {theme} from wool that was dyed in the village."}
