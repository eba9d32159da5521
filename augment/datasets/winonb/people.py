"""Which nouns name people. A noun that is not known here is taken not to."""

import re

GENDERED = frozenset(
    """actress aunt boy boyfriend bride brother businessman businesswoman dad daughter father
    female gentleman girl girlfriend granddaughter grandfather grandma grandmother grandpa grandson
    groom guy hostess husband king lady male man mom mother nephew niece prince princess queen
    sister son uncle waitress widow wife woman""".split()
)
_OTHERS = frozenset(
    """accountant actor administrator adult adviser advisor agent analyst announcer
    applicant appraiser apprentice architect assistant astronaut athlete attendant
    attorney auditor author baby babysitter baker banker barber bartender beggar biker
    blacksmith bodyguard boss boxer broker builder bully burglar butcher butler buyer
    bystander camper candidate captain caretaker carpenter cashier ceo champion chef chief
    child citizen classmate cleaner clerk client clown coach colleague commander commuter
    composer conductor consultant contestant contractor cook cop counselor courier cousin
    coworker criminal critic curator customer dancer dealer defendant deputy designer
    detective developer director dispatcher diver doctor driver editor educator employee
    employer enemy engineer examiner expert explorer farmer firefighter friend gardener
    general goalie goalkeeper governor grocer guard guest guide hairdresser hero hiker
    homeowner host housekeeper hunter inspector instructor intern interpreter interviewee
    interviewer inventor investigator investor janitor jeweler judge kid kidnapper knight
    laborer landlord lawyer leader lecturer lifeguard listener maid manager master mayor
    mechanic mentor merchant miner minister model mover murderer neighbor neighbour nurse
    officer official onlooker operator outlaw owner painter paralegal paramedic parent
    partner passenger patient patron performer photographer pilot planner player plumber
    poet porter practitioner president priest principal prisoner producer professional
    professor programmer prosecutor protester protestor publisher pupil quarterback reader
    referee reporter researcher resident rival robber roommate runner sailor secretary
    seller senator servant sheriff shopkeeper shopper singer sniper soldier speaker spy
    stranger striker student supervisor surgeon suspect swimmer tailor taxpayer teacher
    teammate teenager teller tenant thief toddler trainee trainer translator traveler
    tutor umpire undergraduate vendor vet veteran victim visitor volunteer voter waiter
    warden welder witness worker writer youth""".split()
)
_SUFFIX = re.compile(r"\w{3,}(?:(?<!l)ist|(?:alist|clist|[ctr]ian|man|person))")
_LOOK_ALIKES = frozenset("assist talisman ottoman heist waist wrist".split())


def is_person(noun: str) -> bool:
    """Whether a singular common noun names a person."""
    noun = noun.lower()
    if noun in GENDERED or noun in _OTHERS or noun == "person":
        return True
    return bool(_SUFFIX.fullmatch(noun)) and noun not in _LOOK_ALIKES
