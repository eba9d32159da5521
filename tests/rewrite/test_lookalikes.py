"""Words that only look like pronouns. Each line marks its real pronouns, as <she>."""

import re

import pytest

from augment.edits import Span
from augment.rewrite.mentions import find_pronouns

SURNAMES = """
Wei He is a chemist, and <he> teaches at night.
Kevin He runs the lab.
The chemist Amy He says that <she> agrees.
A team led by Kaiming He has built it.
We heard that Laura He was leaving.
I think Xiaoming He is right.
We thank Lin He for <her> advice.
"It works," said Daniel He, a chemist.
Dr. He says that the sample is clean.
Ask Professor He whether <he> agrees.
Ms He and Mr. He were there.
Dr. He Wins Prize
He et al. (2016) report a lower error.
He and Zhang (2016) disagree.
He, Zhang and Sun (2015) go further.
He (2019) finds no effect.
This is known (He, 2016; He & Sun, 2015).
He, K., Zhang, X. (2016). Deep nets.
He K, Zhang X. Deep nets.
K. He, X. Zhang and J. Sun wrote it.
Wei He wrote it. He's paper was cited, and later He won a prize.
Mei He joined in May. In June, He moved to sales.
The method of He is faster.
Researchers Li and He found it.
Coach He praised the team.
He & Wang, 2019, found it.
He Long was a marshal.
The He family lives here.
Grace He is here.
In 2019 David He founded a firm.
I met Amy He's brother.
Thanks to Y. He for comments.
Smith and He disagree.
Authors: Li, Wang, He, and Chen.
Sincerely, Emily He
Inspector He arrived.
<Her> surname is He.
Tom likes Ann, and <He> says so.
Wei He is a chemist. <He> teaches at night.
Wei He is a chemist. <He>'s teaching tonight.
Wei He is a chemist. <He>'s head of the lab.
Then <He> said, let there be light.
We trust God, for <He> is good and <He> alone saves.
It is <He> who made us, and we pray that <He> bless us.
In Christ <He> has shown <His> love.
Yesterday <He> answered.
Where is <He> now?
I spoke to Kevin <He> is fine.
<She> moved to China <He> stayed behind.
John Smith <He> was born in Leeds.
Early Life <He> was born in Leeds.
I saw the Dr. <He> said to rest.
Tom takes vitamin C. <He> feels better.
Tom fought in World War I. <He>, like many, came home ill.
<He> and Zhang went home.
<He> and Mary (1901-1980) had a son.
<He>, I think, is right.
"""
ELEMENTS = """
The magnet is cooled by liquid He and needs no power.
Liquid He is cold.
Superfluid He flows uphill.
He-3 is rare, and 3He or ³He is the same thing.
He atoms are light.
He gas leaks through glass.
Stars are made of H and He.
H and He make up most of the Sun.
He II has no viscosity.
The He I line is weak.
Helium (He) is inert.
He, Ne and Ar are noble gases.
A He-Ne laser and a He/Ne mix were used.
The boiling point of He is low.
The tank contains He.
<She> used He as the carrier gas.
He+ was detected.
He is a noble gas.
The symbol for helium is He.
He has two protons.
The flask was flushed with He before <he> sealed it.
<He> gases up the car.
<He> is the key element in our plan.
<He> is in <his> element.
<He> and I left.
"""
ACRONYMS = """
The house has a HERS index of 55.
HERS ratings are falling.
The HIS system is down.
Our new HIS is slow.
<She> works in HE.
HE institutions face cuts.
Funding for UK HE providers fell.
Higher education (HE) is changing, and HE is costly.
HIS (hospital information system) records are private.
The tumour is HER2 positive, or HER-2 positive.
It plays HE-AAC files.
A HIS-based audit found it.
The SHE policy covers safety.
HIM professionals keep records.
HER is a family of receptors.
The hospital uses HIS to track patients.
HIS stands for hospital information system.
The standard hydrogen electrode, or SHE, is the reference.
Funding for FE and HE has fallen.
Take <HIS>, not mine.
A friend of <HIS> called.
<SHE> SAID THE BOOK WAS <HERS>
GIVE A HAND TO <HER> AND <HIS> SON
It was <HER> idea.
I said <HE> did it, not <HER>.
That one is <HERS>, and this is <HIS>.
Why did <HE> leave?
Is <SHE> ready?
Give <HIM> money?
I told you that <HE> never calls.
I did it for <HER> sake.
I shouted LEAVE <HER> ALONE at them.
"""
TITLES = """
<She> says that the film Her is too long.
<He> read the novel She last year.
The song Him was a hit.
Spike Jonze's Her won an Oscar.
Haggard's She sold well.
Her is a film about a writer.
Her (2013) won an Oscar.
She is a novel by Haggard.
We watched Her on Friday.
She Loves You was a hit.
She's the Man came out in 2006.
We watched Her last night.
<She>'s the BBC sports editor.
His Dark Materials is a trilogy of novels.
He Got Game is a 1998 film.
<He> sang the song "When he left" badly.
The poem is titled "He wishes for rain".
<She> liked "Her," which <he> chose.
<She> is a film director.
<Her> Aunt Mary is a poet.
<She> acted in Guy Mannering <Her> later years were quiet.
<His> Oxford friends came.
<Her> will was read.
This is the book <He> gave us.
In the film <she> plays a pilot.
In the film, "<She> is gone" is all <he> says.
It's <Him> we praise.
"""
MENTIONED = """
The pronoun "she" has three letters.
The word her is ambiguous.
Use 'he' and 'she' with care.
Replace “his” with “their”.
Avoid "he," "him," and "his."
"She" is a pronoun.
Do not write "he or she" or "his/her".
The pronouns he and she are gendered.
Words like he, him and his are masculine.
The pronoun he refers to Tom.
<She> underlined the word him twice.
The pronoun *she* is old.
He and she are personal pronouns.
Is it a he or a she?
People call me she, and I mind.
The generic he is out of date.
English has he, she and it.
Finnish has one word for he and she.
The pronoun she dates from the twelfth century.
The contraction "he's" is ambiguous.
Students confuse he and she.
Change he to she.
I like the change <he> and Tom made.
The pronouns <she> uses vary.
The pronoun <he> wrote was wrong.
"<Him>?" <she> asked.
"<Her>," <he> said.
"Whose is it?" "<His>."
The words <he> spoke were kind.
The word <her> mother used was rude.
The word <he> is looking for is rare.
Ask which pronoun <she> prefers.
Write she instead of he.
The form <his> or <her> employer sends is long.
The word <he>/<she> uses is rude.
The words <he> and <she> spoke were kind.
You can have "<him>".
It was "<his>" idea.
<He> kept <his> word <he> said.
"""
DECLARATIONS = """
Sam Reyes (he/they) runs the help desk.
Sam (they/she) said that <she> would come.
Ana Silva, she/her, is the chair.
Ben [he/him/his] is here.
Kit (She/Her/Hers) and Al (HE/HIM) agree.
Kit ( she / her ) agrees.
Pronouns: she, her
Pronouns: he or they
Pronouns: he/she/they
<She> uses she/her pronouns.
<Her> pronouns are she and her, and <she> likes them.
Sam uses he/him, <he> said.
Sam uses he or she pronouns.
Sam goes by he and they.
Sam (he/she/they) is here.
Jo (she, her, hers) is here.
Jo (she) is here.
Jo | she/xe | Leeds
Jo Park, she | her
Ask for <his> or <her> pronouns.
The tenant (<he>/<she>) pays.
If <he>/they agree, we sign.
Sam uses <her> car.
Sam (<he> said) is here.
"Then [<he>] left."
"""
PARTS_AND_LAUGHS = """
The town guards its her\u00aditage, and <she> loves it.
The ot\u00adher moth\u00ader read his\u00adtory.
A fat\u200dher and a her\u2060on met <him>.
he he, that was funny
He he he!
That tickles, he-he.
He, he, he! laughed the clerk.
he he I know
<He>, <he> never came.
I think <he> <he> was late.
"""
KINDS = (SURNAMES, ELEMENTS, ACRONYMS, TITLES, MENTIONED, DECLARATIONS, PARTS_AND_LAUGHS)


def found(text, titles=()):
    for span in reversed(find_pronouns(text, titles=titles)):
        text = f"{text[: span.start]}<{span.of(text)}>{text[span.end :]}"
    return text


@pytest.mark.parametrize("marked", [line for kind in KINDS for line in kind.strip().split("\n")])
def test_only_real_pronouns_are_found(marked):
    assert found(re.sub("[<>]", "", marked)) == marked


@pytest.mark.parametrize(
    "marked",
    [
        "We saw *Him* twice.",
        "*She Said* opened in May.",
        "<He> wrote *The man who lost his hat* in May.",
        "We saw *<her>* twice.",
        "We saw *<HER>* twice.",
        "*<She>* did it.",
        'I said, "*<He>* did it."',
        "I thought, *<He> is late.*",
    ],
)
def test_italics_mark_a_title_or_emphasis(marked):
    before, inside, after = re.sub("[<>]", "", marked).split("*")
    italics = Span(0, len(inside)).shifted(len(before))
    assert found(before + inside + after, [italics]) == marked.replace("*", "")
