// The words of generated grids. A paragraph is a theme, and a bar or a comma with no space ends a field.
//
//    noun | plural | who or that | story
//    ordered category | has # | is #less than | is #more than | amount # | lowest | steps
//    names | is # | is not # | values
//    four more categories, like the names
//
// `#` stands for a value, and in a comparison for "exactly" and the amount. `~` is the s of a plural.
// Two values of a category share the words before `^`, or else before `#`: "wore either the red coat or the ...".
// Numbers are in hundredths. A category needs six values or more, in order, or names a list of the first
// paragraph. No value may occur twice in a theme, or as a word of its other text.
export const THEMES: string = `
@people|Ada,Boris,Carmen,Dev,Elena,Farid,Greta,Hiro,Imani,Jonas,Keiko,Luis,Mira,Nikhil,Olga,Pablo,Quinn,Rosa,Sven,Tariq,Uma,Viktor,Wanda,Yusuf,Zoe
@colours|black,blue,brown,green,grey,pink,purple,red,white,yellow
@cities|Accra,Bergen,Cusco,Dublin,Hanoi,Izmir,Kyoto,Lisbon,Perth,Quito,Riga,Tunis
@countries|Brazil,Canada,Egypt,Finland,Ghana,India,Kenya,Mexico,Norway,Peru,Spain,Vietnam
@pets|Biscuit,Clover,Domino,Fudge,Juno,Maple,Noodle,Pepper,Rocket,Scout,Waffle,Ziggy
@surnames|Abara,Brandt,Costa,Duval,Eriksen,Fujita,Gomez,Haddad,Ivanov,Jensen,Kaplan,Moreno
@drinks|cider,cocoa,coffee,kefir,lemonade,milk,tea,water
@months|January,February,April,June,July,September,October,December

patient|patients|who|Some patients came to a clinic one morning, and each had to wait.
wait in minutes|waited # minutes|waited #less than|waited #longer than|# minutes|500|500,1000
name|is #|is not #|@people
complaint|had #|did not have #|asthma,backache,eczema,hay fever,insomnia,migraine,shingles,vertigo
doctor|saw ^Doctor #|did not see Doctor #|@surnames
transport|came by #|did not come by #|bicycle,bus,car,ferry,scooter,taxi,train,tram
coat|wore ^the # coat|did not wear the # coat|@colours

runner|runners|who|Some runners set off together on a race through the hills.
time in minutes|took # minutes|finished #sooner than|finished #later than|# minute~|4100|100,200,300
name|is #|is not #|@people
shirt|wore ^the # shirt|did not wear the # shirt|@colours
home city|lives in #|does not live in #|@cities
coach|trains with ^Coach #|does not train with Coach #|@surnames
snack|ate #|did not eat #|almonds,apricots,crackers,dates,figs,grapes,pretzels,raisins

customer|customers|who|Some customers each bought lunch at a sandwich shop.
bill in dollars|paid ^$#|paid #less than|paid #more than|$#|450|25,50,75,100
name|is #|is not #|@people
filling|chose #|did not choose #|avocado,chicken,egg,falafel,ham,hummus,salmon,tuna
bread|ordered #|did not order #|brioche,ciabatta,flatbread,focaccia,pita,rye,sourdough,spelt
drink|drank #|did not drink #|@drinks
seat|sat ^by the #|did not sit by the #|bookcase,counter,door,fireplace,piano,stairs,window

tenant|tenants|who|Some tenants live in one tower, each on a floor of their own.
floor|lives on ^floor #|lives #lower down than|lives #higher up than|# floor~|100|100,200,300
name|is #|is not #|@people
pet|keeps ^a #|does not keep a #|cat,dog,ferret,gecko,hamster,parrot,rabbit,tortoise
instrument|plays ^the #|does not play the #|banjo,cello,clarinet,flute,harp,oboe,trumpet,violin
job|works as ^a #|does not work as a #|baker,chemist,dentist,florist,nurse,pilot,plumber,tailor
door|has ^the # door|does not have the # door|@colours

ship|ships|that|Some cargo ships are moored in a harbour.
length in metres|is # metres long|is #shorter than|is #longer than|# metres|9000|1000,1500,2000
name|is #|is not #|Albatross,Bellatrix,Corsair,Dauntless,Equinox,Fortuna,Halcyon,Meridian
cargo|carries #|does not carry #|cement,copper,cotton,grain,rubber,salt,sugar,timber
flag|flies the flag of #|does not fly the flag of #|@countries
captain|sails under ^Captain #|does not sail under Captain #|@surnames
hull|has ^the # hull|does not have the # hull|@colours

dog|dogs|that|Some dogs were entered in a village show.
weight in kilograms|weighs # kg|weighs #less than|weighs #more than|# kg|800|50,150,200
name|is #|is not #|@pets
owner|belongs to #|does not belong to #|@people
collar|wears ^the # collar|does not wear the # collar|@colours
trick|learned to #|did not learn to #|beg,bow,crawl,dance,fetch,sing,spin,wave
toy|plays ^with the #|does not play with the #|ball,bone,hoop,rope,slipper,sock,stick

artist|artists|who|Some artists each have one picture in a gallery. No two finished theirs in the same year.
year|finished in #|finished #earlier than|finished #later than|# years|188000|300,400,500,700
name|is #|is not #|@surnames
subject|depicted ^a #|did not depict a #|bridge,forest,harbour,lighthouse,market,meadow,waterfall,windmill
medium|worked in #|did not work in #|chalk,charcoal,gouache,ink,oil,pastel,tempera,watercolour
birthplace|was born in #|was not born in #|@cities
frame|chose ^the # frame|did not choose the # frame|ash,brass,cedar,ebony,oak,pewter,silver,walnut

student|students|who|Some students took part in a science fair.
score|scored # points|scored #fewer points than|scored #more points than|#|5500|300,400,500
name|is #|is not #|@people
topic|studied #|did not study #|bees,comets,crystals,fossils,magnets,rainbows,tides,volcanoes
teacher|was helped by ^Professor #|was not helped by Professor #|@surnames
poster|made ^the # poster|did not make the # poster|@colours
room|presented ^in the #|did not present in the #|annex,canteen,foyer,gym,library,studio,theatre

traveller|travellers|who|Some travellers each booked a holiday abroad.
nights|booked # nights|booked #fewer night~ than|booked #more night~ than|#|300|100,200
name|is #|is not #|@people
country|is going to #|is not going to #|@countries
month|leaves in #|does not leave in #|@months
activity|plans to go #|does not plan to go #|climbing,cycling,diving,fishing,hiking,rafting,sailing,surfing
suitcase|has ^the # suitcase|does not have the # suitcase|@colours

gardener|gardeners|who|Some gardeners each tended a plot for one summer.
harvest in kilograms|harvested # kg|harvested #less than|harvested #more than|# kg|4000|500,1000,2500
name|is #|is not #|@people
vegetable|grew #|did not grow #|beans,beets,carrots,kale,leeks,onions,peas,radishes
flower|planted #|did not plant #|asters,dahlias,irises,lilies,pansies,poppies,roses,tulips
tool|lost ^the #|did not lose the #|fork,hoe,hose,rake,shears,spade,trowel
shed|used ^the # shed|did not use the # shed|@colours

film|films|that|Some films were shown at a festival.
length in minutes|runs for # minutes|is #shorter than|is #longer than|# minutes|8500|500,600,1000
title|is #|is not #|Afterglow,Blue Harbour,Crosswind,Driftwood,Ember Road,Foxglove,Glass Hour,Undertow
genre|is ^a #|is not a #|biopic,comedy,documentary,musical,mystery,romance,thriller,western
director|was directed by #|was not directed by #|@surnames
location|was shot in #|was not shot in #|@countries
prize|won the prize for #|did not win the prize for #|acting,costumes,editing,lighting,music,sound,writing

baker|bakers|who|Some bakers each brought one cake to a contest.
eggs|used # eggs|used #fewer egg~ than|used #more egg~ than|#|200|100,200
name|is #|is not #|@people
flavour|chose #|did not choose #|caramel,cinnamon,coconut,ginger,hazelnut,lemon,mocha,vanilla
topping|added #|did not add #|blueberries,cherries,marzipan,meringue,pecans,sprinkles,toffee
apron|wore ^the # apron|did not wear the # apron|@colours
home city|comes from #|does not come from #|@cities

climber|climbers|who|Some climbers each made camp on the same mountain.
altitude in metres|camped at # metres|camped #lower down than|camped #higher up than|# metres|240000|10000,15000,25000
name|is #|is not #|@people
month|set out in #|did not set out in #|@months
guide|hired #|did not hire #|@surnames
tent|slept ^in the # tent|did not sleep in the # tent|@colours
weather|ran into #|did not run into #|drizzle,fog,gales,hail,sleet,snow,thunder

reader|readers|who|Some members of a book club each finished one book.
pages|read # pages|read #fewer pages than|read #more pages than|#|18000|2000,3500,5000
name|is #|is not #|@people
subject|read about #|did not read about #|chess,deserts,glaciers,jazz,pirates,railways,spies,whales
author|chose the book by #|did not choose the book by #|@surnames
drink|sipped #|did not sip #|@drinks
place|sat ^in the #|did not sit in the #|attic,cellar,garden,hammock,kitchen,orchard,park

robot|robots|that|Some robots were built for an engineering contest.
height in centimetres|is # cm tall|is #shorter than|is #taller than|# cm|4000|250,500,1500
name|is #|is not #|Axle,Bolt,Cog,Dynamo,Gizmo,Piston,Sprocket,Widget
job|can #|cannot #|cook,dig,juggle,knit,paint,sweep,swim,weld
builder|was built by #|was not built by #|@people
material|is made of #|is not made of #|aluminium,bamboo,bronze,cardboard,nylon,plywood,steel,titanium
lamp|has ^the # lamp|does not have the # lamp|@colours

musician|musicians|who|Some musicians each played a solo at a concert.
age|is # years old|is #younger than|is #older than|# year~|1900|100,200,300,400
name|is #|is not #|@people
instrument|played ^the #|did not play the #|accordion,bassoon,cello,guitar,harp,marimba,piano,trombone
piece|performed ^a #|did not perform a #|ballad,fugue,lullaby,nocturne,polka,sonata,tango,waltz
school|studied in #|did not study in #|@cities
scarf|wore ^the # scarf|did not wear the # scarf|@colours

bidder|bidders|who|Some bidders each won one lot at an auction.
price in dollars|paid ^$#|paid #less than|paid #more than|$#|15000|2500,5000,7500
name|is #|is not #|@people
lot|won ^the #|did not win the #|barometer,clock,globe,lantern,mirror,rug,telescope,vase
country|flew in from #|did not fly in from #|@countries
paddle|raised ^the # paddle|did not raise the # paddle|@colours
agent|was advised by #|was not advised by #|@surnames

train|trains|that|Some trains leave a station one evening.
seats|has # seats|has #fewer seats than|has #more seats than|#|20000|2000,4000,5000
name|is #|is not #|Arrow,Comet,Falcon,Mistral,Nightjar,Pioneer,Swift,Zephyr
destination|goes to #|does not go to #|Basel,Dijon,Ghent,Graz,Leipzig,Malmo,Turin,Utrecht
driver|is driven by #|is not driven by #|@people
livery|is painted #|is not painted #|@colours
meal|serves #|does not serve #|curry,dumplings,goulash,noodles,paella,pizza,risotto,soup

astronomer|astronomers|who|Some astronomers each spent a night counting meteors.
meteors|counted # meteors|counted #fewer meteors than|counted #more meteors than|#|2000|300,500,1000
name|is #|is not #|@surnames
constellation|watched #|did not watch #|Aquila,Cygnus,Draco,Gemini,Lyra,Orion,Pegasus,Taurus
country|works in #|does not work in #|@countries
month|observed in #|did not observe in #|@months
drink|drank #|did not drink #|@drinks

angler|anglers|who|Some anglers spent a day at a lake.
catch in kilograms|caught # kg of fish|caught #less than|caught #more than|# kg|150|25,50,100
name|is #|is not #|@people
species|hoped for #|did not hope for #|bream,carp,catfish,chub,perch,pike,tench,trout
bait|used #|did not use #|bread,cheese,crickets,maggots,minnows,shrimp,sweetcorn,worms
spot|sat ^by the #|did not sit by the #|boathouse,bridge,dam,island,jetty,reeds,willow
hat|wore ^the # hat|did not wear the # hat|@colours

horse|horses|that|Some horses are kept at a riding school.
age|is # years old|is #younger than|is #older than|# year~|300|100,200
name|is #|is not #|@pets
rider|is ridden by #|is not ridden by #|@people
treat|is fed #|is not fed #|apples,beets,carrots,melon,mints,oats,pears,turnips
blanket|wears ^the # blanket|does not wear the # blanket|@colours
birthplace|was born in #|was not born in #|@countries

volunteer|volunteers|who|Some volunteers spent a day cleaning a beach.
bags|filled # bags|filled #fewer bag~ than|filled #more bag~ than|#|400|100,200,300
name|is #|is not #|@people
find|found ^the #|did not find the #|anchor,boot,compass,kite,oar,ring,umbrella,whistle
area|worked ^near the #|did not work near the #|cliffs,dunes,kiosk,lagoon,marina,pier,slipway
gloves|wore ^the # gloves|did not wear the # gloves|@colours
drink|brought #|did not bring #|@drinks
`;
